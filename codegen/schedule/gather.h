/* Threads that each fold a share of a loop, and then all get its results. */
#ifndef ACCEL_SCHEDULE_GATHER_H
#define ACCEL_SCHEDULE_GATHER_H

#include "codegen/air/vector.h"
#include "codegen/plan/folds.h"

/* `count` threads of a group, whose numbers lie `pitch` apart. */
struct lanes {
    struct air_value *thread; /* its own number */
    unsigned pitch, count;
};

/* Readies a loop that has folds, and returns the one to share out in its place. Those below take
   what folds_find makes of that. */
struct air_value *gather_prepare(struct air_function *function, struct air_value *loop,
                                 const struct folds *folds);

/* What a share starts from, where the whole loop starts from `initial`. */
air_values gather_start(struct air_function *function, const struct folds *folds,
                        air_values initial);
air_values gather_merge(struct air_builder *builder, const struct folds *folds, air_values one,
                        air_values other);

/* Merges the totals of all lanes in one order, behind barriers, in so much new local memory. */
air_values gather_totals(struct air_builder *builder, const struct folds *folds, air_values totals,
                         struct lanes lanes);
uint64_t gather_local_bytes(const struct air_function *function, const struct folds *folds,
                            unsigned lane_count);
/* The same for a whole group, in the memory that two lanes would take. It adds loops of loop_if. */
air_values gather_group(struct air_builder *builder, const struct folds *folds, air_values totals,
                        struct air_value *thread);

#endif
