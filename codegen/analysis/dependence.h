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
/* The same for one array, which may be private, and a loop that is no level. If the finding has no
   text, the i1 in *holds has gained what must be so in a launch. */
struct finding test_inner_loop(struct analysis *analysis, struct air_value *loop,
                               struct array *array, struct air_value **holds);

/* Whether, in a launch, its different subscripts mean different bytes; see subscripts.h. */
struct air_value *array_is_unambiguous(struct analysis *analysis, struct array *array);
/* The array leaves the next level independent in the launches where this holds. */
void note_proof(struct analysis *analysis, struct array *array, struct air_value *holds);

#endif
