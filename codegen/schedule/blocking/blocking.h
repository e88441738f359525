/* Blocked kernels, in which a group works on one tile of the nest together: its threads run several
   iterations each and share what those have in common, or share out one iteration's inner loops.

   Choosing a blocking is a guess about speed. Any blocking gives the right answer for an eligible
   nest that is rectangular, since what cannot be shared is simply done for each iteration. A
   triangle may have only products. */
#ifndef ACCEL_SCHEDULE_BLOCKING_H
#define ACCEL_SCHEDULE_BLOCKING_H

#include "codegen/schedule/steps.h"
#include "codegen/schedule/study.h"

/* For a shape whose levels have their axes, and that has no grid yet. If blocking would pay, it
   completes the shape and returns true. */
bool blocking_choose(const struct study *study, struct kernel_shape *shape);

/* How many iterations a group takes along axis 0 or 1. */
unsigned blocking_tile(const struct blocking *blocking, unsigned axis);

/* Follows step_map, which has left `unknown #axis` for the positions along those two. */
void step_block(struct draft *draft);

#endif
