/* How the accesses of a nest move along the two first axes and along its inner loops. An inner loop
   is any that stays a loop in the kernel. All this only steers choices. */
#ifndef ACCEL_SCHEDULE_STUDY_H
#define ACCEL_SCHEDULE_STUDY_H

#include "codegen/plan/folds.h"
#include "codegen/schedule/schedule.h"

enum {
    USUAL_GROUP_SIZE = 256,
    WARP = 32,
    /* From measurements on a Hopper GPU. */
    BUSY_THREADS_PER_UNIT = 2048,
};

struct study {
    const struct plan *plan;
    const struct launch_facts *facts;
    const struct device_limits *limits;
    const struct kernel_variant *variant; /* whose levels have their axes */
    const uint64_t *extents;
    struct triangle triangle; /* if it has a level, the extents are those of its box */

    /* Set by study_open. */
    struct air_function *arena;
    const struct air_value *nest;
    const unsigned *strides[2];
    unsigned size; /* of the nest, in values */
};

void study_open(struct study *study);
void study_close(struct study *study);

bool study_is_inner_loop(const struct study *study, const struct air_value *value);
/* The innermost inner loop around a value, or null. */
const struct air_value *study_loop_around(const struct study *study, const struct air_value *value);

/* The values directly in an inner loop, or with null in none. */
#define STUDY_EACH_OWN(item, study, loop)                                                          \
    AIR_EACH_NESTED(item, (loop) ? &(loop)->body : &(study)->nest->body)                           \
        if (study_loop_around(study, item) == (loop))

/* As in strides.h. The loop may be null. */
const unsigned *study_strides(const struct study *study, const struct air_value *loop);

/* 0 if only the device can tell. The second then guesses. */
uint64_t study_count(const struct study *study, const struct air_value *loop);
uint64_t study_estimate_count(const struct study *study, const struct air_value *loop);

/* How many iterations lie along all the axes, and how many threads would keep the device busy. */
double study_rows(const struct study *study);
double study_busy_threads(const struct study *study);
unsigned study_largest_group(const struct study *study);

/* What the loads directly in one loop do. */
struct traffic {
    const struct air_value *loop;
    unsigned one_sided[2]; /* how many move with the loop and that axis alone */
    unsigned sliding;      /* move alike with axis 1 and this loop or the one around it */
    unsigned along_loop, along_axis_0, along_axis_1; /* are near only that way */
    unsigned stores_along_loop;
    unsigned widest; /* of the values that it loads or carries, in bytes */
};

struct traffic study_traffic(const struct study *study, const struct air_value *loop);

/* Null unless an inner loop has none in it, and will store nothing and carry only these totals. */
const struct folds *study_only_folds(const struct study *study, const struct air_value *loop);

#endif
