/* Inner loops that carry only totals, so that any share of their iterations can be run apart. */
#ifndef ACCEL_PLAN_FOLDS_H
#define ACCEL_PLAN_FOLDS_H

#include "codegen/plan/reduction.h"

struct fold {
    struct reduction rule; /* only the kind and the type */
    /* An ordered one and its companions each take a new value when `condition` is `is_taken`. */
    struct air_value *condition;
    bool is_taken;
    unsigned leader; /* its own index, unless it is a companion */
};

struct folds {
    unsigned count;
    bool has_order, restarts_at_nan; /* of any of them */
    const unsigned *owners;          /* by id: 1 plus the index of the total that a value holds */
    struct fold items[];             /* one for each carried value */
};

/* Null unless the loop is counted, is not `seq`, has no `break`, and uses each carried value only
   to update it by one rule. A loop that stores has none that restarts at a NaN. */
const struct folds *folds_find(const struct air_function *function, const struct air_value *loop,
                               struct air_function *arena);

/* Whether a loop inside that one carries nothing but those totals. */
bool folds_pass_through(const struct folds *folds, const struct air_value *inner);

#endif
