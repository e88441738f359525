/* The device that the C API is about. */
#ifndef ACCEL_API_DEVICES_H
#define ACCEL_API_DEVICES_H

#include "libgomp-offload/device.h"

/* Where a loop with no name and no clause would run, given enough work. Null for the host. */
struct device *api_find_device(void);

#endif
