/* Puts the bodies of routines in place of an analysed loop's calls.

   The compiler cannot see what a routine does with a pointer. So around the `call` it writes a
   load and, unless the pointer is to const, a store, both flagged `lent`, at an offset that is
   `unknown`. Analysis plans for these as for any others. The load is also the call's operand, and
   tells the region and the offset; a null pointer is the constant 0. A struct is passed as a
   pointer to a private copy, and returned through one more.

   A scalar from outside the loop is lent as a private copy too, which is itself flagged `lent`. If
   the iteration has not set the scalar, as in `polar(x, &sine, &cosine)`, analysis takes the copy
   for an `output`, and linking checks that it is.

   A routine is a function of one block. Its params are first its slots, which hold the addresses of
   its constant objects, each with an `extent`, and of its imports; then its arguments, flagged
   `writes` if it may. Whatever cannot be computed ahead lies in a loop that runs once, and a
   `yield` gives the result. */
#ifndef ACCEL_PLAN_LINK_H
#define ACCEL_PLAN_LINK_H

#include "codegen/air/air.h"

/* A loop or a routine, with all that it imports. */
struct link_unit {
    const struct air_function *function;
    const uint64_t *slots;
    unsigned slot_count;
    const struct link_unit **imports; /* by slot */
};

/* Changes `function`, which is that of `loop`. The imports must have no cycle and match their
   calls. Returns why it failed, leaving the function of no use, or null. */
const char *link_routines(struct air_function *function, const struct link_unit *loop);

/* Makes each call give 0 and do nothing, to show the rest of the loop. Returns whether there were
   any. */
bool link_blanks(struct air_function *function);

#endif
