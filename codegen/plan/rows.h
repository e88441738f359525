/* The surveys of a plan's accesses through loaded pointers. */
#ifndef ACCEL_PLAN_ROWS_H
#define ACCEL_PLAN_ROWS_H

#include "codegen/air/vector.h"
#include "codegen/plan/survey.h"

/* A zeroed one suits a plan with no rows. */
struct row_finder {
    VECTOR(struct survey *) surveys, thorough_surveys;
    air_values numbered; /* the `surveyed` instructions */
    size_t room;         /* of the plan's rows */
};

struct row_finder rows_prepare(const struct plan *plan, struct air_function *arena);

/* Of the load that is `surveyed` as this number. */
struct survey *rows_find_survey(const struct row_finder *finder, uint64_t number);

/* Sets `spans`, for each loose array, to its first byte and its end. Fails as plan_narrow does. */
bool rows_find_spans(const struct row_finder *finder, const struct plan *plan,
                     const struct plan_memory *memory, size_t most, struct bounds *spans);

/* As plan_find_rows. */
bool rows_find(struct row_finder *finder, struct plan *plan, const struct plan_memory *memory,
               size_t most);

#endif
