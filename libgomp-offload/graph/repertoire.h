/* The replays that a device has for runs that came more than once. For one thread at a time. */
#ifndef ACCEL_REPERTOIRE_H
#define ACCEL_REPERTOIRE_H

#include "libgomp-offload/device.h"
#include "libgomp-offload/graph/run.h"

enum { REPERTOIRE_SHAPES = 32, SHAPE_VARIANTS = 4 };

/* A zeroed one is empty. */
struct repertoire {
    struct shape *shapes[REPERTOIRE_SHAPES]; /* the most recently used first */
};

/* A replay that does just what the run says, until the next call; or null if the run is new, or the
   driver cannot make one. Sets *updates to the number of steps that had to be changed. */
struct driver_replay *repertoire_find(struct repertoire *repertoire, const struct device *device,
                                      const struct run *run, unsigned *updates);

#endif
