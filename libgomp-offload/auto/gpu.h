/* When `auto` takes a launch with iterations and facts to a GPU. */
#ifndef ACCEL_AUTO_GPU_H
#define ACCEL_AUTO_GPU_H

#include "libgomp-offload/device.h"
#include "libgomp-offload/launch.h"

/* The device that has at least a third of the loop's data, which is all the input of a loop that
   fills two fresh arrays from one; or null. Needs no facts. */
struct device *gpu_find_home(const struct launch *launch);

/* A device that would be sooner done, or null for host threads. Call gpu_note_device_run after a
   run on it, if it `is_on_trial`. */
struct device *gpu_choose(struct launch *launch);
void gpu_note_device_run(struct launch *launch);

/* Runs it on host threads. A long one runs there in parts until it is known to be worth moving. The
   GPU for those after `done_count` is then returned. */
struct device *gpu_run_on_host_first(struct launch *launch);

/* A launch that could have moved has run on the host, in so long. */
void gpu_note_loss(const struct prospect *prospect, double host_ns, bool keeps);

/* The GPU, or null. From then on its start counts as paid for. */
struct device *gpu_start(void);

#endif
