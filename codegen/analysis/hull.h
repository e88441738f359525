/* The span of bytes that holds all that an access can reach. */
#ifndef ACCEL_ANALYSIS_HULL_H
#define ACCEL_ANALYSIS_HULL_H

#include "codegen/analysis/model.h"

/* From its first offset up to its end; null if nothing bounds it. */
struct range hull_of(struct analysis *analysis, const struct access *access);

#endif
