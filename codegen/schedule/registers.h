/* What step_keep_in_registers knows of inner loops. */
#ifndef ACCEL_SCHEDULE_REGISTERS_H
#define ACCEL_SCHEDULE_REGISTERS_H

#include "codegen/schedule/steps.h"

/* Whether a loop of a mapped kernel has at least one iteration. */
bool loop_surely_runs(const struct draft *draft, const struct air_value *loop);

#endif
