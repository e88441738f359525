/* How the threads of a launch share the accumulators in which their iterations meet. */
#ifndef ACCEL_SCHEDULE_SHARING_H
#define ACCEL_SCHEDULE_SHARING_H

#include "codegen/schedule/schedule.h"

/* Sets variant->sharing, once the levels have their axes. `sharing_guess` needs only what plan_new
   fills in. */
void sharing_choose(const struct plan *plan, struct kernel_variant *variant);
void sharing_guess(const struct plan *plan, struct kernel_variant *variant);
/* Sets it anew, with no bins. */
void sharing_choose_for_teams(const struct plan *plan, struct kernel_variant *variant);
/* The bits of those levels along which iterations may meet in any accumulator. */
unsigned sharing_find_mixing_levels(const struct plan *plan, unsigned level_count);
/* Gives bins to the accumulators that take atomic additions, where they fit and repay clearing. */
void sharing_choose_bins(const struct plan *plan, const struct device_limits *limits,
                         struct kernel_variant *variant);
/* For a CPU, whose atomics are slow: gives copies to those of them that are small. */
void sharing_spare_atomics(const struct plan *plan, const struct device_limits *limits,
                           struct kernel_variant *variant);
/* Of one replica of an accumulator's bins, or 0. */
unsigned sharing_bin_bytes(const struct kernel_variant *variant, unsigned index);
unsigned sharing_count_replicas(const struct kernel_variant *variant,
                                const struct device_limits *limits);
bool sharing_has_bins(const struct kernel_variant *variant);

bool sharing_needs_copies(const struct kernel_variant *variant);

/* Takes threads from a strided grid until their copies are worth their memory and merging. */
void sharing_limit_grid(const struct plan *plan, const struct device_limits *limits,
                        struct kernel_shape *shape);

/* How many copies accumulator `index` has in this grid; 0 if it is updated in place. */
uint64_t sharing_count_copies(const struct kernel_shape *shape, unsigned index);

#endif
