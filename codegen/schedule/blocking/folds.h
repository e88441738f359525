/* Inner loops that only fold values into totals, so that their iterations may come in any order. */
#ifndef ACCEL_SCHEDULE_FOLDS_H
#define ACCEL_SCHEDULE_FOLDS_H

#include "codegen/plan/reduction.h"

/* Whether a loop is counted, and has one block that always goes on to the next iteration. */
bool loop_is_straight(const struct air_value *loop);

/* For a straight loop that stores nothing, is not `seq`, and updates each of its carried values by
   one operator: the kind and type of each. Otherwise null. */
const struct reduction *folds_find(const struct air_function *function,
                                   const struct air_value *loop, struct air_function *arena);

#endif
