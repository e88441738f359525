/* What the addresses of one launch say about its iterations. Each takes an evaluated plan that has
   iterations and no refusal. */
#ifndef ACCEL_INDEPENDENCE_H
#define ACCEL_INDEPENDENCE_H

#include "codegen/plan/plan.h"

struct conflict {
    const struct plan_array *written, *other; /* may be the same */
};

/* How many leading levels are independent. If none is, sets *conflict to what stops the first. A
   level that cannot be decided counts as dependent. Also notes in each accumulator where iterations
   meet in it, which is no dependence. */
unsigned independence_count_levels(const struct plan *plan, struct conflict *conflict);

/* Whether a written array may share bytes with another. */
bool independence_arrays_overlap(const struct plan *plan);

/* Whether the loop reads nothing that it may write, so that it can be run a second time. */
bool independence_is_repeatable(const struct plan *plan);

#endif
