/* Hides branches inside loops that run once, so that a body is a plain list of values. */
#ifndef ACCEL_SCHEDULE_SEAL_H
#define ACCEL_SCHEDULE_SEAL_H

#include "codegen/air/build.h"

/* Moves all of a kernel but its params into such a loop, and leaves one block in that and in each
   inner loop that has no `break`. */
struct air_value *seal_kernel(struct air_function *function);

#endif
