/* What must hold for a launch to run in parallel. Each returns false after noting its setback. */
#ifndef ACCEL_CHECKS_H
#define ACCEL_CHECKS_H

#include "libgomp-offload/launch.h"

bool check_rounding(struct launch *launch);

/* These need an evaluated plan, and come in this order. */
bool check_plan(struct launch *launch);
/* Finds the plan's rows. With `auto`, it is no setback if they are too many to be worth finding. */
bool check_surveys(struct launch *launch);
/* Counts the parallel levels. */
bool check_independence(struct launch *launch);

#endif
