/* The replays of the driver's table. */
#ifndef ACCEL_CUDA_REPLAY_H
#define ACCEL_CUDA_REPLAY_H

#include "drivers/driver.h"

struct driver_replay *cuda_new_replay(struct driver_device *device, const struct driver_step *steps,
                                      unsigned count);
bool cuda_update_replay(struct driver_replay *replay, unsigned step,
                        const struct driver_launch *launch);
bool cuda_replay(struct driver_queue *queue, struct driver_replay *replay);
void cuda_free_replay(struct driver_replay *replay);

#endif
