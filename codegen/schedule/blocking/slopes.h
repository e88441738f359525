/* What a value gains with the indexes of two levels. Unlike strides, slopes are exact. */
#ifndef ACCEL_SCHEDULE_SLOPES_H
#define ACCEL_SCHEDULE_SLOPES_H

#include "codegen/air/build.h"
#include "codegen/plan/plan.h"

/* Of the rows, and of the iterations in a row. */
struct levels {
    unsigned row, column;
};

/* Modulo 2^64. */
struct slopes {
    bool are_known;
    uint64_t row, column;
};

/* They are known for sums of multiples of those indexes and of the host's values, in which no
   narrower integer wraps around. */
struct slopes slopes_of(const struct air_value *value, struct levels levels);

/* For arithmetic on nothing but the row's index and the host's values. */
uint64_t slopes_evaluate(const struct plan *plan, const struct air_value *value, uint64_t row);

/* Whether an i64 from outside the column's loop moves by at most 1 from row to row, and never
   passes from just below `brink` to it, or back. */
bool slopes_are_steady(const struct plan *plan, const struct air_value *value, struct levels levels,
                       uint64_t brink);

/* A value with known slopes, for other indexes. */
struct air_value *slopes_rebuild(struct air_builder *builder, struct air_value *value,
                                 struct air_value *row, struct air_value *column,
                                 struct levels levels);

#endif
