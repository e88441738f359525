/* What the C API keeps for the calling thread. */
#ifndef ACCEL_API_THREAD_H
#define ACCEL_API_THREAD_H

#include "libgomp-offload/device.h"

/* As given to accel_set_device, or null. */
const char *api_device_clause(void);

/* `name` must last. */
void api_note_last_device(const char *name);

/* Where a loop with no name and no clause would run, given enough work. Null for the host. */
struct device *api_find_device(void);

#endif
