/* Recognises a store as the end of an update: `a[k] += x`, `if (x > a[k]) a[k] = x`, `a[k] = 1`. */
#ifndef ACCEL_ANALYSIS_UPDATES_H
#define ACCEL_ANALYSIS_UPDATES_H

#include "codegen/analysis/state.h"

struct update {
    /* REDUCE_LAST if it stores a value that the loop never changes, and REDUCE_KIND_COUNT if it is
       no update. */
    enum reduction_kind kind;
    bool is_logical;        /* as in struct accumulator */
    struct air_value *load; /* of the old value, which has no other use; may be null for a flag */
};

/* Needs analysis->users and analysis->flow. */
struct update update_ending_in(struct analysis *analysis, struct air_value *store);

#endif
