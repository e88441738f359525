/* Finds at a launch what an access through a loaded pointer reaches, row by row. */
#ifndef ACCEL_PLAN_SURVEY_H
#define ACCEL_PLAN_SURVEY_H

#include "codegen/plan/interval.h"
#include "codegen/plan/plan.h"

/* For a load or a store whose offset is an `at`. A thorough one runs every loop around the access
   in full. It lives in `arena`. */
struct survey *survey_new(const struct air_function *function, const struct air_value *access,
                          bool is_thorough, struct air_function *arena);

const struct air_value *survey_access(const struct survey *survey);

/* Gets what the access reaches in one row, less the members that describe the access itself.
   Returns whether to go on. */
typedef bool row_visitor(void *context, struct plan_row row);

/* Visits each row at least once. `values` are the host's, by id. A pointer that cannot be read
   counts as null. Returns false if the visitor did. */
bool survey_rows(struct survey *survey, const uint64_t *values, const struct plan_memory *memory,
                 row_visitor *visit, void *context);

/* The least and the greatest integer that a load gives. Both are 0 if it never runs. */
struct bounds survey_contents(struct survey *survey, const uint64_t *values,
                              const struct plan_memory *memory);

#endif
