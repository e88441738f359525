/* An assertion is no branch, so the shape of a nest and its dependences are those of the nest
   without it. Only the reach of accesses is affected, since a thread stops where one fails. */
#ifndef ACCEL_ANALYSIS_ASSERTIONS_H
#define ACCEL_ANALYSIS_ASSERTIONS_H

#include "codegen/analysis/model.h"

/* Whether the program might end before the loop does, so that no read is sure to be made. */
bool has_assertions(const struct analysis *analysis);

/* The offsets that an access has if the assertions before it hold. Unbounded if there are none. */
struct range asserted_offsets(struct analysis *analysis, const struct access *access);

#endif
