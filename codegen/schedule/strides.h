/* About how far each value of a function moves when one variable gains 1. These only steer choices,
   so any factor that is not a constant is taken to be large. */
#ifndef ACCEL_SCHEDULE_STRIDES_H
#define ACCEL_SCHEDULE_STRIDES_H

#include "codegen/air/air.h"

enum { STRIDE_NEAR = 32, STRIDE_FAR = 1 << 20 };

/* By value id, as magnitudes up to STRIDE_FAR. `is_still` may be null, or mark by id what
   counts as constant. */
const unsigned *strides_find(const struct air_function *function, const struct air_value *variable,
                             const bool *is_still, struct air_function *arena);

/* In bytes, for a load or a store. */
unsigned stride_of_access(const unsigned *strides, const struct air_value *access);

/* Whether neighbours then lie in one cache line, but not in one place. */
bool stride_is_near(unsigned bytes);

#endif
