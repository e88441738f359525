/* The events of the driver's table. */
#ifndef ACCEL_CUDA_EVENTS_H
#define ACCEL_CUDA_EVENTS_H

#include "drivers/driver.h"

struct driver_event *cuda_new_event(struct driver_device *device);
void cuda_free_event(struct driver_event *event);
bool cuda_record(struct driver_queue *queue, struct driver_event *event);
bool cuda_await(struct driver_queue *queue, struct driver_event *event);
bool cuda_wait_for_event(struct driver_event *event);

#endif
