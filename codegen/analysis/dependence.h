#ifndef ACCEL_ANALYSIS_DEPENDENCE_H
#define ACCEL_ANALYSIS_DEPENDENCE_H

#include "codegen/analysis/state.h"

/* A format that takes the array's name. */
#define MAY_DEPEND                                                                                 \
    "iterations may depend on each other through '%s'; if they never do, add the 'independent' "   \
    "clause"

/* Tests whether the iterations of `loop`, as the next level of the nest, are independent. If they
   are for some launches, records for which in each array's `proved`, and returns a finding with no
   text. */
struct finding test_level(struct analysis *analysis, struct air_value *loop);

#endif
