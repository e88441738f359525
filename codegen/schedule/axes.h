/* Which level of a nest goes on which axis of the grid. */
#ifndef ACCEL_SCHEDULE_AXES_H
#define ACCEL_SCHEDULE_AXES_H

#include "codegen/schedule/schedule.h"

/* Fills in axis_of_level for the variant's parallel levels, from an evaluated plan. Those that
   have NO_AXIS keep it. */
void axes_choose(const struct plan *plan, struct kernel_variant *variant);
/* The same with no launch, taking each stride that is not a constant to be large. */
void axes_guess(const struct plan *plan, struct kernel_variant *variant);

#endif
