/* How the threads of a launch share the accumulators in which their iterations meet. */
#ifndef ACCEL_SCHEDULE_SHARING_H
#define ACCEL_SCHEDULE_SHARING_H

#include "codegen/schedule/schedule.h"

/* Sets variant->sharing, once the levels have their axes. `sharing_guess` needs only what plan_new
   fills in. */
void sharing_choose(const struct plan *plan, struct kernel_variant *variant);
void sharing_guess(const struct plan *plan, struct kernel_variant *variant);
bool sharing_needs_copies(const struct kernel_variant *variant);

/* Takes threads from a strided grid until their copies are worth their memory and merging. */
void sharing_limit_grid(const struct plan *plan, const struct device_limits *limits,
                        struct kernel_shape *shape);

/* How many copies accumulator `index` has in this grid; 0 if it is updated in place. */
uint64_t sharing_count_copies(const struct kernel_shape *shape, unsigned index);

#endif
