/* Loads in the nest whose values the plan reads beforehand, and relies on. If iterations are
   independent, only an earlier store of a load's own iteration can change what it reads. */
#ifndef ACCEL_ANALYSIS_HELD_H
#define ACCEL_ANALYSIS_HELD_H

#include "codegen/analysis/state.h"

/* The offsets that an access can reach: `origin` plus any multiple of `step`, from `begin` up to
   `end`. Those two are equal if it never happens. */
struct span {
    struct air_value *origin, *begin, *end;
    uint64_t step;
};

/* All null if nothing bounds it. */
struct span span_of(struct analysis *analysis, const struct access *access);

/* Whether a load and a store keep to the same member of the elements of one region. */
bool share_member(const struct air_value *load, const struct air_value *store);

/* Whether there may be such an earlier store at all, and one to the same member. */
bool may_follow_store(const struct analysis *analysis, const struct air_value *load);
bool may_be_overwritten(const struct analysis *analysis, const struct air_value *load);

/* Whether the host can read beforehand what the load will. */
bool can_read_ahead(struct analysis *analysis, const struct air_value *load);

/* If there may be any earlier store, flags the load as `held`, for the launch to check. */
void hold(const struct analysis *analysis, struct air_value *load);

/* Gives each held load in the nest a second access, which stands for that check. */
void add_held_accesses(struct analysis *analysis);

#endif
