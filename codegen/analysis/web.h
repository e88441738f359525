/* The web of a value that the outer loop carries is all that is computed from it in an iteration.
   The value is a reduction if its web only ever folds other values into it, by one operator. */
#ifndef ACCEL_ANALYSIS_WEB_H
#define ACCEL_ANALYSIS_WEB_H

#include "codegen/analysis/state.h"

struct web {
    struct analysis *analysis;
    struct air_value *carried;
    bool *holds; /* by id */
    air_values members;
    /* A use that is no member: a store, a branch, another carried value. Null if there is none. */
    struct air_value *escape;
    bool takes_companions; /* see web_find_sway */
    air_values guarded;    /* in a sway, the instructions that its branches may skip */
};

struct web web_find(struct analysis *analysis, unsigned carried_index);
/* The same, widened to all that the value has a say in: what its branches choose between, and the
   other carried values that it reaches. A branch escapes only if it guards an effect. */
struct web web_find_sway(struct analysis *analysis, unsigned carried_index);

/* The steps of those two: a web of the carried value alone, one more member, a member's uses. */
struct web web_start(struct analysis *analysis, unsigned carried_index);
void web_add(struct web *web, struct air_value *value);
void web_spread(struct web *web, const struct air_value *member);

/* The kind of an arithmetic reduction, or REDUCE_KIND_COUNT with *culprit set. */
enum reduction_kind web_arithmetic_kind(const struct web *web, struct air_value **culprit);
/* REDUCE_AND or REDUCE_OR for a truth value that, once false or once true, stays so; else
   REDUCE_KIND_COUNT. This holds only if the value starts as 0 or 1. */
enum reduction_kind web_logical_kind(const struct web *web);
/* Whether the value is only ever replaced, and carried value `flag` becomes 1 just when it is. */
bool web_keeps_last(const struct web *web, unsigned flag);

/* What an iteration leaves in the carried value. */
struct air_value *web_outcome(const struct web *web);
/* Whether `value` can only be 0 or 1, by its own operation. */
bool is_truth_value(const struct air_value *value);
/* Whether `value` is a select between the two values that its condition compares. */
bool is_float_extreme(const struct air_value *value);

#endif
