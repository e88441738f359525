/* The span of bytes that holds all that an access can reach. */
#ifndef ACCEL_ANALYSIS_HULL_H
#define ACCEL_ANALYSIS_HULL_H

#include "codegen/analysis/model.h"

/* From its first offset up to its end; null if nothing bounds it. */
struct range hull_of(struct analysis *analysis, const struct access *access);
/* All that the `extent`s whose flags are `kind` say of a region. */
struct range extent_of(struct analysis *analysis, const struct air_value *region, unsigned kind);

#endif
