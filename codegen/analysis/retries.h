/* Loops that try a compare-exchange until it succeeds. */
#ifndef ACCEL_ANALYSIS_RETRIES_H
#define ACCEL_ANALYSIS_RETRIES_H

#include "codegen/analysis/state.h"

/* In `do old = *p; while (!compare_exchange(p, old, ...))`, makes the plain load atomic too. The
   load that this replaces is flagged `atomic`, for those who make code from the same source. */
void adopt_guesses(struct analysis *analysis);

/* The compare-exchange that `loop` repeats only because another thread's change came first, or
   null. Such a loop never waits. Needs the flow. */
struct air_value *retried_by(const struct analysis *analysis, const struct air_value *loop);

/* Replaces a loop that only adds, or applies a bitwise operation, by the atomic that does that.
   Returns whether there was one. */
bool replace_a_retry(struct analysis *analysis);

#endif
