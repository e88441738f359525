/* Decides whether a marked loop is parallel, and turns it into the form that plan/plan.h gives. */
#ifndef ACCEL_ANALYSIS_H
#define ACCEL_ANALYSIS_H

#include "codegen/air/vector.h"

struct remark {
    air_position position;
    const char *text;
};

/* Something wrong, with notes that point at its parts. Unused notes have no text. */
struct finding {
    struct remark cause, notes[2];
};

struct verdict {
    /* Why the loop must run sequentially. It has no text if the loop may run in parallel. */
    struct finding refusal;
    /* Why an inner loop that the user called parallel stays in order, likewise. */
    struct finding inner_refusal;
    VECTOR(struct remark) report;
};

/* `function` holds params, one loop flagged or marked `parallel`, and `yield`s after it. It is
   changed in place, and is of no further use after a refusal. Texts live in its memory. */
struct verdict analyse_loop(struct air_function *function, bool wants_report);
/* Finds what a raw function, which stands for an unmarked loop, may read and write. What remains is
   a plan with no levels, and as much of the nest as its surveys need. It differs in that:
   - it holds only if the loop writes nothing that a `held` touch or a `held` load in rows reads;
   - with a `host`, the loop may also read anything at all;
   - rows have no touches; an `exact` store writes all that its survey finds, and a thorough survey
     of a `loose` access may find much less;
   - a region may have a second, `loose` array, for which surveys of its `loose` accesses will do.
   Returns why there is no plan, or a remark with no text. */
struct remark analyse_host_loop(struct air_function *function);
/* Finds the loops of a raw function, and turns its variables into values. */
void make_ssa(struct air_function *function);

#endif
