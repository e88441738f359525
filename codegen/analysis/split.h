/* Levels that are not simply the one loop in the level before: see plan/plan.h. */
#ifndef ACCEL_ANALYSIS_SPLIT_H
#define ACCEL_ANALYSIS_SPLIT_H

#include "codegen/analysis/state.h"

/* The loops that together could be the next level, or none. */
air_values split_find(struct analysis *analysis);
/* They are about to become it. */
void split_note_proof(struct analysis *analysis);

#endif
