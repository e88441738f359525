/* Launches that have been put off, so that they can start as one. */
#ifndef ACCEL_RUN_H
#define ACCEL_RUN_H

#include "drivers/driver.h"
#include "libgomp-offload/graph/use.h"

/* A zeroed one is empty. It keeps its memory when it is cleared. */
struct run {
    unsigned count;
    struct driver_step steps[DRIVER_MOST_STEPS];
    uint64_t ancestors[DRIVER_MOST_STEPS]; /* each step that it follows, however indirectly */
    size_t use_ends[DRIVER_MOST_STEPS];
    struct uses uses; /* of all steps */
    struct driver_argument *arguments;
    size_t argument_count, argument_room, use_room;
};

/* Copies the launch and its uses. The run must not be full. */
void run_add(struct run *run, struct uses uses, const struct driver_launch *launch);
struct uses run_uses_of(const struct run *run, unsigned step);
void run_clear(struct run *run);

#endif
