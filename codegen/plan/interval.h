/* Arithmetic on integers of which only a range is known. */
#ifndef ACCEL_PLAN_INTERVAL_H
#define ACCEL_PLAN_INTERVAL_H

#include "codegen/air/air.h"

/* Signed, but for an i1, which is 0 or 1. Of a floating-point number, only exact bits tell
   anything. */
struct bounds {
    int64_t least, most;
};

struct bounds bounds_of_type(enum air_type type);
struct bounds bounds_of_bits(enum air_type type, uint64_t bits);
struct bounds bounds_join(struct bounds one, struct bounds other);
bool bounds_are_exact(struct bounds bounds);

/* What a pure, unpinned `value` may be, given the same of its operands. */
struct bounds bounds_evaluate(const struct air_value *value, const struct bounds *operands);

#endif
