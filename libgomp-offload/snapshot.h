/* The part of an array that a launch writes, as a parallel and a sequential run leave it. */
#ifndef ACCEL_SNAPSHOT_H
#define ACCEL_SNAPSHOT_H

#include "codegen/plan/plan.h"

struct snapshot {
    const struct plan_array *array;
    uint64_t start, bytes;
    char *parallel;
    char *sequential; /* before that run, what the launch started from */
};

/* A value that the two runs disagree on, as bits. */
struct difference {
    enum air_type type;
    uint64_t parallel, sequential;
};

/* Keeps the array as it is before either run. Returns false, with errno set, if it cannot.
   Whatever the outcome, call snapshot_close. */
bool snapshot_open(struct snapshot *snapshot, const struct plan_array *array);
void snapshot_close(struct snapshot *snapshot);

/* Call these in order, each for all arrays before the next, since arrays may overlap. Undoing
   writes only bytes that the parallel run changed. */
void snapshot_keep_parallel(struct snapshot *snapshot);
void snapshot_undo(struct snapshot *snapshot);
void snapshot_keep_sequential(struct snapshot *snapshot);

/* Finds the element at the lowest address that differs, by more than `share` if it is a
   floating-point number. *index counts elements of its size from the array's pointer. */
bool snapshot_find_difference(struct snapshot *snapshot, double share, int64_t *index,
                              struct difference *difference);

#endif
