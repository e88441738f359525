/* When commands run: as late as the specification allows. A command waits until the host asks for
   an event that depends on it, through events and barriers alone. Where a barrier needs several,
   the newest runs first. So a missing dependence gives stale data on every run. */
#ifndef ACCEL_TEST_DRIVER_ORDER_H
#define ACCEL_TEST_DRIVER_ORDER_H

#include "testsuite/level-zero/devices.h"

struct list {
    ze_context_handle_t context;
    struct device *device;
    bool can_compute;
    struct command *newest; /* of those that have not run */
};

/* The last three arguments of each call that appends. */
struct links {
    ze_event_handle_t signal;
    uint32_t wait_count;
    ze_event_handle_t *waits;
};

/* Gives a command to the device's backing queue. */
typedef bool action(struct device *device, void *details);

/* On success it takes the details, which are freed after the action. A barrier has neither. */
ze_result_t order_append(struct list *list, action *act, void *details, struct links links);

#endif
