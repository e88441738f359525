#ifndef ACCEL_ANALYSIS_REGIONS_H
#define ACCEL_ANALYSIS_REGIONS_H

#include "codegen/analysis/state.h"

/* Whether a pointer that the host computes may lead into a private region. */
bool may_be_private(const struct air_value *pointer);

/* The values that flow into an `arg` or a `result`; none for a loop's index. */
air_values sources_of(const struct analysis *analysis, const struct air_value *merge);

#endif
