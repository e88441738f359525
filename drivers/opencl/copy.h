/* `copy` of the driver's table. */
#ifndef ACCEL_OPENCL_COPY_H
#define ACCEL_OPENCL_COPY_H

#include "drivers/driver.h"

bool opencl_copy(struct driver_queue *queue, const struct driver_copy *copy);

#endif
