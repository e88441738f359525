#ifndef ACCEL_LEVEL_ZERO_COPY_H
#define ACCEL_LEVEL_ZERO_COPY_H

#include "drivers/driver.h"

/* `copy` of the driver's table. */
bool zero_copy(struct driver_queue *queue, const struct driver_copy *copy);

#endif
