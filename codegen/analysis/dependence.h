#ifndef ACCEL_ANALYSIS_DEPENDENCE_H
#define ACCEL_ANALYSIS_DEPENDENCE_H

#include "codegen/analysis/state.h"

/* Tests whether the iterations of `loop`, as the next level of the nest, are independent. If they
   are for some launches, records for which in each array's `proved`, and returns a finding with no
   text. */
struct finding test_level(struct analysis *analysis, struct air_value *loop);

#endif
