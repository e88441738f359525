#ifndef ACCEL_PLAN_OUTPUTS_H
#define ACCEL_PLAN_OUTPUTS_H

#include "codegen/air/air.h"

/* Whether on every path a store sets the scalar in a private region before anything reads it. */
bool output_is_set_first(struct air_function *function, const struct air_value *region);

#endif
