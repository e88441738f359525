/* The pinned memory of the driver's table. */
#ifndef ACCEL_CUDA_PINNED_H
#define ACCEL_CUDA_PINNED_H

#include "drivers/driver.h"

void *cuda_allocate_pinned(struct driver_device *device, uint64_t bytes);
struct driver_buffer *cuda_view_pinned(struct driver_device *device, void *pinned);
bool cuda_pin(struct driver_device *device, void *pages, uint64_t bytes);
void cuda_unpin(struct driver_device *device, void *pages);

#endif
