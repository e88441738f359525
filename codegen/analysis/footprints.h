/* The parts from which a plan's list of arrays is made. */
#ifndef ACCEL_ANALYSIS_FOOTPRINTS_H
#define ACCEL_ANALYSIS_FOOTPRINTS_H

#include "codegen/analysis/model.h"

void add_array_heading(struct analysis *analysis, const struct array *array);
/* Adds a touch to the latest array. Returns false after a refusal. */
bool plan_access(struct analysis *analysis, struct access *access);

#endif
