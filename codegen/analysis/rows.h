/* Rows: memory behind pointers that the loop loads, as in m[i][j] or cells[i].values[j].
   Analysis reads such an access as one more subscript, taking pointers from different places to
   lead to different bytes. The launch surveys the pointers, and checks that. */
#ifndef ACCEL_ANALYSIS_ROWS_H
#define ACCEL_ANALYSIS_ROWS_H

#include "codegen/analysis/state.h"

/* How many loaded pointers may lead one to the next. */
enum { DEEPEST_ROWS = 6 };

/* Takes the pointer out of an offset in rows, and returns its load. Null for any other offset. */
struct air_value *take_row(struct poly *offset);

/* Lets the launch survey an access, if it can. */
bool prepare_survey(struct analysis *analysis, struct air_value *access);

/* The `least.surveyed` of a bounded load from rows, or null if the launch cannot find it. */
struct air_value *survey_load(struct analysis *analysis, struct air_value *load);

#endif
