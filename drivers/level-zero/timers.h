#ifndef ACCEL_LEVEL_ZERO_TIMERS_H
#define ACCEL_LEVEL_ZERO_TIMERS_H

#include "drivers/driver.h"

/* The timers of the driver's table. */
struct driver_timer *zero_new_timer(struct driver_device *device);
bool zero_start_timer(struct driver_queue *queue, struct driver_timer *timer);
bool zero_stop_timer(struct driver_queue *queue, struct driver_timer *timer);
enum timer_state zero_read_timer(struct driver_timer *timer, int64_t *began_ns, int64_t *ended_ns);

#endif
