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
};

struct web web_find(struct analysis *analysis, unsigned carried_index);

/* The kind of an arithmetic reduction, or REDUCE_KIND_COUNT with *culprit set. */
enum reduction_kind web_arithmetic_kind(const struct web *web, struct air_value **culprit);
/* REDUCE_AND or REDUCE_OR for a truth value that, once false or once true, stays so; else
   REDUCE_KIND_COUNT. This holds only if the value starts as 0 or 1. */
enum reduction_kind web_logical_kind(const struct web *web);

/* What an iteration leaves in the carried value. */
struct air_value *web_outcome(const struct web *web);
/* Whether `value` is a select between the two values that its condition compares. */
bool is_float_extreme(const struct air_value *value);

#endif
