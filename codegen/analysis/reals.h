/* Bounds on subscripts that come from floating-point numbers, as in table[(int)(x[i] * scale)]. */
#ifndef ACCEL_ANALYSIS_REALS_H
#define ACCEL_ANALYSIS_REALS_H

#include "codegen/analysis/model.h"

/* Gives the range of a load, in its own type, or of an integer. Null if there is none. */
typedef struct range leaf_ranger(void *context, struct air_value *leaf);

/* The range of an `ftosi` or an `ftoui`, or null. With no `range_of_leaf`, only clamps and guards
 * bound it. */
struct range conversion_range(struct analysis *analysis, struct air_value *conversion,
                              leaf_ranger *range_of_leaf, void *context);

/* All that the host's own code may give for a value from outside the nest; see freedom.h. The ends
   are null if that cannot be found, and NaNs in a launch that meets one on the way. */
struct range real_invariant_range(struct analysis *analysis, struct air_value *value);

#endif
