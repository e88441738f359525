/* The queues on which the calling thread's device work runs, for as long as its hold lasts. */
#ifndef ACCEL_LANE_H
#define ACCEL_LANE_H

#include "libgomp-offload/device.h"
#include "libgomp-offload/graph/pace.h"
#include "libgomp-offload/graph/use.h"
#include "libgomp-offload/transfer/transfer.h"

/* Points the channel at the thread's main queue of the device. What is then put on it runs after
   all the thread's earlier work that conflicts with these uses, and before all later such work. */
bool lane_attach(struct channel *channel, struct device *device, struct uses uses);

/* Starts a kernel in the same order, now or later, and does not wait for it. */
bool lane_launch(struct channel *channel, struct device *device, struct uses uses,
                 const struct driver_launch *launch);

/* As lane_attach, for work of the program's own, which may come at any time. From now on that queue
   has all the thread's work on the device, and lane_wait waits for it even outside a hold. */
bool lane_pin(struct channel *channel, struct device *device);

/* Between these, independent launches overlap, and those that repeat are replayed. They do not
   nest. Both arguments must last. */
void lane_enter_graph(const char *name, struct pace *pace);
void lane_leave_graph(void);

/* For work on an attached channel that is not waited for, and whose results count. */
void lane_note_unconfirmed(const struct device *device);
/* Whether the device has been given work that lane_wait has not seen through. */
bool lane_has_unconfirmed(const struct device *device);

/* Waits for all the thread's work on every device. */
bool lane_wait(struct channel *channel);
/* The same, unless each piece of work has had a wait of its own. */
bool lane_confirm(struct channel *channel);
/* Gives the queues back, as the hold ends. They must be idle, or beyond use. */
void lane_close(void);

#endif
