#ifndef ACCEL_ANALYSIS_REGIONS_H
#define ACCEL_ANALYSIS_REGIONS_H

#include "codegen/analysis/state.h"

/* Whether a pointer that the host computes may lead into a private region. */
bool may_be_private(const struct air_value *pointer);
/* The same for any pointer, such as one that a loop moves or loads. */
bool may_ever_be_private(const struct air_value *pointer);

/* Whether it is an `arg` or a `result`. */
bool is_merge(const struct air_value *value);
/* The values that flow into one; none for a loop's index. */
air_values sources_of(const struct analysis *analysis, const struct air_value *merge);

#endif
