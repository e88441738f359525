/* The plan of some of a launch's iterations, which can run as a launch of their own. */
#ifndef ACCEL_PLAN_PART_H
#define ACCEL_PLAN_PART_H

#include "codegen/plan/plan.h"

/* At each level, `counts` indexes from `firsts` on. */
struct tile {
    uint64_t firsts[PLAN_MAX_LEVELS], counts[PLAN_MAX_LEVELS];
};

/* A plan's iterations: all, or those after the first `count` of the outer loop. */
struct tile tile_of(const struct plan *plan);
struct tile tile_after(const struct plan *plan, uint64_t count);

/* `whole` is evaluated, has its rows, has been tested for independence, and must outlive the part.
   The tile lies within it, and is not empty. A part cannot be evaluated again. */
struct plan *part_new(const struct plan *whole, const struct tile *tile);
void part_free(struct plan *part);

/* Cuts a part's over-estimates down by following its subscripts, which may read index arrays. The
   touches then tell only what a kernel needs. */
void part_tighten(struct plan *part, plan_reader *read);

#endif
