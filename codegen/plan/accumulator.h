/* Reductions in memory. An accumulator is those accesses to one array that update elements of one
   type by one operator, and make no other use of their values. Iterations may meet there.

   In a launch where they do, threads that could collide update separate copies, which start from
   the identity and are merged in a fixed order. Two cases need no copies: a device adds integers
   atomically, and the stores of a flag all write the same value. */
#ifndef ACCEL_ACCUMULATOR_H
#define ACCEL_ACCUMULATOR_H

#include "codegen/plan/reduction.h"

enum { MOST_ACCUMULATORS = 24 };

struct accumulator {
    const struct air_value *region; /* its `accumulator` instruction */
    unsigned array;                 /* in the plan */
    struct reduction operation;     /* only the name, kind and type; REDUCE_LAST for a flag */
    bool is_logical;                /* && or ||, which make any number 0 or 1 */
    unsigned bytes;                 /* of an element */

    /* Of a launch. Bit L of `proved` is as in struct plan_array, for its touches alone. */
    unsigned proved;
    uint64_t begin, end; /* around its elements; both 0 if it has none */
    /* Set by the runtime. Bit L: iterations that differ first at level L may meet, */
    unsigned meets;
    /* and iterations that differ at level L, and perhaps at any other, may. */
    unsigned mixes;
};

/* The part that is the same in every launch. */
struct accumulator accumulator_read(const struct air_value *region, unsigned array);
const char *accumulator_spelling(const struct accumulator *accumulator);

/* Widens its span over the whole elements from `begin` up to `end`. */
void accumulator_cover(struct accumulator *accumulator, uint64_t begin, uint64_t end);

/* Whether iterations may meet in it when the first `levels` levels run in parallel. */
bool accumulator_is_shared(const struct accumulator *accumulator, unsigned levels);
bool accumulator_is_flag(const struct accumulator *accumulator);
bool accumulator_is_integer_sum(const struct accumulator *accumulator);
/* Whether each copy must take consecutive iterations. */
bool accumulator_is_ordered(const struct accumulator *accumulator);

/* Sometimes the value in a copy does not tell all: whether a NaN wiped out what came before, or
   whether || was applied at all. Then a second half of the copy holds a mark for each element. It
   starts as ACCUMULATOR_UNMARKED, and a store that matters is repeated there. */
enum marking { MARKS_NOTHING, MARKS_NANS, MARKS_STORES };
enum { ACCUMULATOR_UNMARKED = 2 };
enum marking accumulator_marking(const struct accumulator *accumulator);

/* With its marks. */
uint64_t accumulator_copy_bytes(const struct accumulator *accumulator);

/* The bits that each element of a copy starts with. */
uint64_t accumulator_identity(const struct accumulator *accumulator);
/* Whether an element of a copy, and the i1 that says if it is marked, can change anything. */
struct air_value *accumulator_build_is_used(struct air_builder *builder,
                                            const struct accumulator *accumulator,
                                            struct air_value *value, struct air_value *is_marked);
/* What `earlier` becomes by the updates that made such an element `later`. */
struct air_value *accumulator_build_merge(struct air_builder *builder,
                                          const struct accumulator *accumulator,
                                          struct air_value *earlier, struct air_value *later,
                                          struct air_value *is_marked);

#endif
