/* What makes a loop fit to be spread over threads, dependences aside. */
#ifndef ACCEL_ANALYSIS_NEST_H
#define ACCEL_ANALYSIS_NEST_H

#include "codegen/analysis/state.h"

/* Whether the outer loop has `groups`. */
bool has_groups(const struct analysis *analysis);

/* The only loop directly in the body of `outer`, if the rest of that body has no effects. */
struct air_value *only_inner_loop(const struct air_value *outer);
/* What `collapse` says of a loop, it says of `inner`, which may be null. */
void inherit_clauses(const struct air_value *outer, struct air_value *inner);

/* By id, the private regions that are declared in `loop`. */
const bool *find_own_privates(struct air_function *function, const struct air_value *loop);
/* Leaves out what it carries. */
bool can_be_level(struct analysis *analysis, const struct air_value *loop);
/* Whether a carried value of a level only keeps the last that was assigned to it. */
bool keeps_last(const struct analysis *analysis, const struct air_value *loop, unsigned index);

#endif
