/* The copies of a launch's accumulators on a device. */
#ifndef ACCEL_COPIES_H
#define ACCEL_COPIES_H

#include "libgomp-offload/device.h"
#include "libgomp-offload/launch.h"
#include "libgomp-offload/residence/mapping.h"

struct copies {
    struct launch *launch;
    struct device *device;
    const struct kernel_shape *shape;
    const struct mapping *mapping;
    struct channel *channel;
    struct pool_block blocks[MOST_ACCUMULATORS];
    bool has_run; /* a kernel of its own */
};

/* Takes memory and fills it, given the first five members of *copies. Whatever the outcome, call
   copies_close once the queue is idle. Failures note the launch's setback. */
bool copies_open(struct copies *copies);
/* After the loop's kernel, merges them into the arrays on the device. */
bool copies_merge(struct copies *copies);
void copies_close(struct copies *copies);

/* For KERNEL_COPIES, KERNEL_COPY_WIDTH and KERNEL_FIRST_BIN. */
struct driver_argument copies_argument(const struct copies *copies,
                                       const struct kernel_argument *argument);

#endif
