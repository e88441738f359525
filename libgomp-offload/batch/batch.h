/* Running a launch on a device in batches: because its data does not fit at once, or so that its
   copies overlap its kernels. Each function takes a launch with iterations and facts. */
#ifndef ACCEL_BATCH_H
#define ACCEL_BATCH_H

#include "libgomp-offload/offload.h"

/* Whether to call batch_run in place of offload_run. It is also worth calling once that has found
   no room. */
bool batch_is_advised(const struct launch *launch, const struct device *device);

/* As offload_run. But if it is not done, the launch's `done_count` of iterations are, and the slots
   have their reductions. */
enum offload_outcome batch_run(struct launch *launch, struct device *device);

#endif
