/* A scan of an index array sees no guards, so a sentinel can make an array seem vast. */
#ifndef ACCEL_ESTIMATES_H
#define ACCEL_ESTIMATES_H

#include "codegen/plan/plan.h"

/* Whether an estimate that plan_narrow might improve runs into another array, or far into
   unmapped memory. */
bool estimates_are_harmful(const struct plan *plan);

#endif
