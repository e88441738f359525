/* A narrow variable that lies in memory is extended at each load, which hides the shape of a
   minimum or a flag. Once it is a value, most of those extensions turn out to change nothing. */
#ifndef ACCEL_ANALYSIS_WRAPS_H
#define ACCEL_ANALYSIS_WRAPS_H

#include "codegen/analysis/state.h"

void drop_needless_wraps(struct analysis *analysis);

#endif
