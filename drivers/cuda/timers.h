/* The timers of the driver's table. */
#ifndef ACCEL_CUDA_TIMERS_H
#define ACCEL_CUDA_TIMERS_H

#include "drivers/driver.h"

struct driver_timer *cuda_new_timer(struct driver_device *device);
bool cuda_start_timer(struct driver_queue *queue, struct driver_timer *timer);
bool cuda_stop_timer(struct driver_queue *queue, struct driver_timer *timer);
enum timer_state cuda_read_timer(struct driver_timer *timer, int64_t *began_ns, int64_t *ended_ns);

#endif
