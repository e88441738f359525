/* Integers and pointers that gain a fixed step with each iteration of a loop. */
#ifndef ACCEL_ANALYSIS_PROGRESSION_H
#define ACCEL_ANALYSIS_PROGRESSION_H

#include "codegen/analysis/state.h"

struct progression {
    struct air_value *step; /* a signed i64 made before the loop; null if this is none */
    bool fits;              /* it cannot wrap around in a valid program */
    bool is_narrow;         /* it is a counter with fewer bits than its AIR type */
};

/* How carried value `index` of `loop` advances. */
struct progression counter_progression(struct air_function *function, struct air_value *loop,
                                       unsigned index);

/* How an expression of the loop's counters advances, as long as nothing in it wraps around. */
struct progression value_progression(struct air_function *function, struct air_value *loop,
                                     struct air_value *value);

/* The value of such a counter when `iterations`, an i64, have run. */
struct air_value *counter_after(struct air_builder *builder, struct air_value *loop, unsigned index,
                                struct progression progression, struct air_value *iterations);

#endif
