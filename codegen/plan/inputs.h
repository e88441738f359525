#ifndef ACCEL_PLAN_INPUTS_H
#define ACCEL_PLAN_INPUTS_H

#include "codegen/plan/plan.h"

/* Sets `ignores_contents` in each of a new plan's arrays, with working memory from `arena`. */
void inputs_find(struct plan *plan, struct air_function *arena);

#endif
