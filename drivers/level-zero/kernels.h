#ifndef ACCEL_LEVEL_ZERO_KERNELS_H
#define ACCEL_LEVEL_ZERO_KERNELS_H

#include "drivers/driver.h"

/* `build`, `save`, `unload` and `launch` of the driver's table. */
struct driver_kernel *zero_build(struct driver_device *device, const struct driver_code *code,
                                 unsigned *max_group_size);
void *zero_save(struct driver_kernel *kernel, size_t *size);
void zero_unload(struct driver_kernel *kernel);
bool zero_launch(struct driver_queue *queue, const struct driver_launch *launch);

#endif
