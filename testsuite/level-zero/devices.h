/* The test driver's devices. Its one driver and its contexts have no state. */
#ifndef ACCEL_TEST_DRIVER_DEVICES_H
#define ACCEL_TEST_DRIVER_DEVICES_H

#include "testsuite/level-zero/test-driver.h"

/* The first group of queues only copies. */
enum { COPY_GROUP, COMPUTE_GROUP, QUEUE_GROUP_COUNT };

struct device {
    unsigned index; /* in the backing table */
    unsigned max_kernel_group_size;
    struct driver_description description;
    struct driver_device *handle;
    struct driver_queue *queue;
    uint64_t used_bytes;
};

const struct device *device_first(void);

/* Opens it if need be. Null after a failure. */
struct device *device_open(ze_device_handle_t handle);

/* Waits for all that the backing queues have been given. */
bool devices_finish(void);

/* The first reading is the last before the counter wraps around, and the bits above the valid ones
   are noise. */
uint64_t device_read_counter(void);

#endif
