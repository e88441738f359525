/* A driver that runs nothing, but knows which work its queues, events and replays put before which.
 */
#ifndef ACCEL_TESTSUITE_LANE_MODEL_H
#define ACCEL_TESTSUITE_LANE_MODEL_H

#include "libgomp-offload/device.h"

enum { MODEL_MOST_WORK = 4096 };

/* A piece of work is a launch, whose first argument is its number; or a fill, at that offset. */
extern struct model {
    unsigned starts[MODEL_MOST_WORK];
    uint64_t grids[MODEL_MOST_WORK];
    const struct driver_kernel *kernels[MODEL_MOST_WORK];
    unsigned queues, events, awaits, launches, replays_alive, replays_made, replays_run, updates;
    bool refuses_launches, refuses_replays, refuses_updates;
} model;

/* Device 0 can replay, and device 1 cannot. */
struct device *model_device(unsigned index);

/* Whether the first is sure to have finished before the second starts. */
bool model_precedes(unsigned first, unsigned second);
/* Whether the host has waited for it. */
bool model_is_finished(unsigned work);
/* Frees the numbers for use again, once all is finished. */
void model_forget(void);

#endif
