/* The events of the driver's table. */
#ifndef ACCEL_OPENCL_EVENTS_H
#define ACCEL_OPENCL_EVENTS_H

#include "drivers/driver.h"

struct driver_event *opencl_new_event(struct driver_device *device);
void opencl_free_event(struct driver_event *event);
bool opencl_record(struct driver_queue *queue, struct driver_event *event);
bool opencl_await(struct driver_queue *queue, struct driver_event *event);
bool opencl_wait_for_event(struct driver_event *event);

#endif
