/* Where GCC's code for the host may round a floating-point expression otherwise than AIR does. */
#ifndef ACCEL_ANALYSIS_FREEDOM_H
#define ACCEL_ANALYSIS_FREEDOM_H

#include "codegen/analysis/state.h"

/* Whether fast math may rewrite this operation. */
bool may_be_regrouped(const struct analysis *analysis, const struct air_value *value);

struct fusion {
    const struct air_value *product; /* null if there is none */
    bool is_negated;
};

/* The product that an operand of a sum is, or is the negative of, if the host may fuse the two. */
struct fusion find_fusion(const struct air_value *sum, unsigned side);

/* Whether either goes for the value, or for one that it is computed from. */
bool rounds_freely(const struct analysis *analysis, const struct air_value *value);

#endif
