/* Where the loop's pointers come from. A root is a pointer that the host has or the loop loads. */
#ifndef ACCEL_ANALYSIS_ORIGINS_H
#define ACCEL_ANALYSIS_ORIGINS_H

#include "codegen/analysis/state.h"

/* Turns each access whose pointer has several roots, as in `(odd ? a : b)[i]` or after a swap, into
   branches with an access for each. Leaves analysis->flow up to date. */
void split_choices(struct analysis *analysis);

/* The root that an access's pointer always comes from, or null. */
struct air_value *only_root(struct analysis *analysis, const struct air_value *access);

#endif
