/* Arrays that the loop only adds to, as in bins[key[i]]++. Integer sums come out the same in any
   order, so iterations may meet in such an array: a device adds atomically, and each host thread
   adds to zeros of its own. */
#ifndef ACCEL_ANALYSIS_SUMS_H
#define ACCEL_ANALYSIS_SUMS_H

#include "codegen/analysis/state.h"

/* Whether every access to the array is part of adding to an element, whose value has no other use.
   Needs analysis->users. */
bool is_only_added_to(const struct analysis *analysis, const struct array *array);
/* Why such an array cannot be summed in parallel, or null if it can. */
const char *obstacle_to_sum(const struct analysis *analysis, const struct array *array);

#endif
