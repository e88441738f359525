/* Device memory for the calling thread. When it runs out, resident data makes way: the least
   recently used first, but none that was used at the current tick of the residence's clock.
   Failures note the channel's setback. */
#ifndef ACCEL_PLACEMENT_H
#define ACCEL_PLACEMENT_H

#include "libgomp-offload/residence/residence.h"

/* Finds or makes a mirror on the device for each of the disjoint, ascending ranges, which the
   thread has claimed. With `shares_buffer` all lie in one store. */
bool placement_cover(struct channel *channel, struct device *device, const struct box_list *regions,
                     bool shares_buffer, struct mirror **mirrors);

/* Memory of the runtime's own, for the caller to give back. `name` says what it is for. */
struct pool_block placement_take_block(struct channel *channel, struct device *device,
                                       const char *name, uint64_t bytes);

#endif
