/* Work arrays: those from outside the loop that each iteration fills before it reads them, so that
   each can have its own. plan/plan.h says how they are run. */
#ifndef ACCEL_ANALYSIS_WORK_H
#define ACCEL_ANALYSIS_WORK_H

#include "codegen/analysis/model.h"

/* work.c */

/* Whether it has been found to be one, or a `private` clause says so. */
bool is_work_array(struct analysis *analysis, const struct array *array);
/* `finding` is what the outer level's test made of the array, and may have no text. Makes it a
   work array if that helps. Returns what remains of the finding. */
struct finding treat_as_work(struct analysis *analysis, struct array *array,
                             struct finding finding);
/* As test_level, for such an array. */
struct finding test_work_array(struct analysis *analysis, struct air_value *loop,
                               struct array *array);

/* work-copies.c */

/* The offsets that the nest's loads, its stores or both reach. Null if they are unbounded. */
struct range work_span(struct analysis *analysis, const struct array *array, bool of_loads,
                       bool of_stores);
/* Adds a work array's `work` to the plan, after its touches. May refuse the loop. */
bool plan_work_array(struct analysis *analysis, const struct array *array);

#endif
