#ifndef ACCEL_ANALYSIS_COUNT_H
#define ACCEL_ANALYSIS_COUNT_H

#include "codegen/analysis/state.h"

/* If the first thing that an unlimited `loop` does is to compare a counter with a bound, turns
   that test into its count. Returns whether it did. */
bool count_loop(struct analysis *analysis, struct air_value *loop);

#endif
