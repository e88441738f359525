/* Sums of products of doubles on a device's matrix unit, which rounds as `fma` does. */
#ifndef ACCEL_SCHEDULE_MATRICES_H
#define ACCEL_SCHEDULE_MATRICES_H

#include "codegen/schedule/blocking/panels.h"

/* Where a thread's first copy lies in the tile, so that its copies are what `mma` gives it. */
struct air_value *matrices_place(struct jam *jam, unsigned axis);

/* Whether the loop does nothing but add or subtract the product of its two panels. */
bool matrices_can_multiply(const struct jam *jam, const struct panels *panels);

/* Does the iterations of one half. */
air_values matrices_multiply(struct jam *jam, const struct panels *panels, struct air_value *half,
                             air_values totals);

#endif
