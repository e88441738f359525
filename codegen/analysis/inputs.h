/* Going back from a value of the nest through those that it is computed from. */
#ifndef ACCEL_ANALYSIS_INPUTS_H
#define ACCEL_ANALYSIS_INPUTS_H

#include "codegen/analysis/state.h"

struct walk {
    const struct analysis *analysis;
    bool *is_visited; /* by id */
};

struct walk walk_new(const struct analysis *analysis);
/* Whether the value is in the nest, and the walk has not come to it before. */
bool walk_enter(struct walk *walk, const struct air_value *value);

/* The operands of a computation, the sources of a merge, or the count that bounds an index. A load
   has none. Read them through air_current. */
air_values inputs_of(const struct analysis *analysis, const struct air_value *value);

#endif
