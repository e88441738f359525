/* `copy` of the driver's table. */
#ifndef ACCEL_CUDA_COPY_H
#define ACCEL_CUDA_COPY_H

#include "drivers/driver.h"

bool cuda_copy(struct driver_queue *queue, const struct driver_copy *copy);

#endif
