#ifndef ACCEL_ANALYSIS_COUNT_H
#define ACCEL_ANALYSIS_COUNT_H

#include "codegen/analysis/state.h"

/* If the first thing that `loop` does is to compare a counter with a bound, turns that test into
   its count, or lowers the count that it has. Returns whether it did. */
bool count_loop(struct analysis *analysis, struct air_value *loop);
/* What a value of the loop's first block, made only of its counters, is when `iterations` have run.
 */
struct air_value *header_value_after(struct air_builder *builder, struct air_value *loop,
                                     struct air_value *value, struct air_value *iterations);

/* exit-tests.c: brings such a test closer to that form. Returns whether it changed anything. */
bool rewrite_exit_test(struct analysis *analysis, struct air_value *loop);
/* Says why the outer loop has no count. */
bool refuse_uncounted(struct analysis *analysis);

#endif
