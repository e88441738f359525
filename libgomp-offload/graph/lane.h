/* The queues on which the calling thread's device work runs, for as long as its hold lasts. */
#ifndef ACCEL_LANE_H
#define ACCEL_LANE_H

#include "libgomp-offload/device.h"
#include "libgomp-offload/transfer/transfer.h"

/* Host addresses whose copies on the device some work reads, and perhaps writes. */
struct use {
    uint64_t begin, end;
    bool writes;
    const char *name;
};

struct uses {
    struct use *items;
    size_t count;
};

/* Points the channel at a queue of the device. What is then put on it runs after all the thread's
   earlier work that conflicts with these uses, and before all later such work. */
bool lane_attach(struct channel *channel, struct device *device, struct uses uses);

/* Starts a kernel in the same order, now or later, and does not wait for it. */
bool lane_launch(struct channel *channel, struct device *device, struct uses uses,
                 const struct driver_launch *launch);

/* Whether the device has been given work that lane_wait has not seen through. */
bool lane_has_unconfirmed(const struct device *device);

/* Waits for all the thread's work on every device. */
bool lane_wait(struct channel *channel);
/* Gives the queues back, as the hold ends. They must be idle, or beyond use. */
void lane_close(void);

#endif
