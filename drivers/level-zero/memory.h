/* Memory of the device and of the host. A buffer is its device address. */
#ifndef ACCEL_LEVEL_ZERO_MEMORY_H
#define ACCEL_LEVEL_ZERO_MEMORY_H

#include "drivers/level-zero/devices.h"

/* `allocate`, `release`, `allocate_pinned` and `native_address` of the driver's table. */
struct driver_buffer *zero_allocate(struct driver_device *device, uint64_t bytes);
void zero_release(struct driver_device *device, struct driver_buffer *buffer);
void *zero_allocate_pinned(struct driver_device *device, uint64_t bytes);
void *zero_address(struct driver_address address);

bool zero_is_pinned(const struct driver_device *device, const void *host);

#endif
