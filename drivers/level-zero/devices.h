/* The devices of every Level Zero driver, numbered in one list. Each has a context of its own. */
#ifndef ACCEL_LEVEL_ZERO_DEVICES_H
#define ACCEL_LEVEL_ZERO_DEVICES_H

#include "drivers/driver.h"
#include "drivers/level-zero/api.h"

#include <pthread.h>

/* The device's counter, which wraps around, and its readings as if it did not. */
struct counter {
    double tick_ns;
    unsigned valid_bits;
    bool has_reading;
    int64_t first_ticks, last_ticks, last_host_ns;
};

struct driver_device {
    ze_driver_handle_t driver;
    ze_device_handle_t handle;
    ze_context_handle_t context;
    struct device_limits limits;
    uint32_t queue_group; /* the ordinal of one that computes and copies */
    struct counter counter;

    pthread_mutex_t lock; /* for the rest, and for the `last` of each queue */
    struct driver_queue *queues;
    struct mark *spare_marks;
    ze_event_pool_handle_t event_pool;
    uint64_t *stamps; /* host memory for timers yet to be made */
    unsigned events_left, stamps_left;
};

/* `start`, `describe` and `open` of the driver's table. */
unsigned zero_start(void);
bool zero_describe(unsigned index, struct driver_description *description);
struct driver_device *zero_open(unsigned index);

#endif
