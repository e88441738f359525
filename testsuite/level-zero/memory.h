/* Allocations. A device's address is only reserved on the host, which faults if it follows it. */
#ifndef ACCEL_TEST_DRIVER_MEMORY_H
#define ACCEL_TEST_DRIVER_MEMORY_H

#include "testsuite/level-zero/devices.h"

struct allocation {
    char *start;
    uint64_t bytes;
    ze_context_handle_t context;
    struct device *device; /* null, as is the buffer, for host memory */
    struct driver_buffer *buffer;
    unsigned users; /* commands that have not run */
};

struct place {
    struct allocation *allocation;
    uint64_t offset;
};

/* Whether one allocation holds all these bytes, and the device can reach it in that context. */
bool memory_locate(ze_context_handle_t context, const struct device *device, const void *start,
                   uint64_t bytes, struct place *place);

#endif
