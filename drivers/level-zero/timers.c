/* Timers on Level Zero, from commands that write the device's counter to host memory. Kernel
   timestamps would not serve copies, and have fewer bits. */
#include "drivers/level-zero/timers.h"

#include "drivers/error.h"
#include "drivers/level-zero/memory.h"
#include "drivers/level-zero/queue.h"

#include <time.h>

enum { BEGAN, ENDED, TIMER_STAMPS, PAGE_STAMPS = 512 };

struct driver_timer {
    struct driver_device *device;
    uint64_t *stamps;
    int64_t host_ns; /* when it was started */
    struct mark *stopped;
};

static uint64_t *take_stamps(struct driver_device *device)
{
    pthread_mutex_lock(&device->lock);
    if (device->stamps_left == 0) {
        device->stamps = zero_allocate_pinned(device, PAGE_STAMPS * sizeof *device->stamps);
        device->stamps_left = device->stamps ? PAGE_STAMPS : 0;
    }
    uint64_t *stamps = device->stamps ? &device->stamps[device->stamps_left -= TIMER_STAMPS] : NULL;
    pthread_mutex_unlock(&device->lock);
    return stamps;
}

struct driver_timer *zero_new_timer(struct driver_device *device)
{
    if (device->counter.valid_bits == 0) {
        driver_fail("the device has no timestamps");
        return NULL;
    }
    uint64_t *stamps = take_stamps(device);
    struct driver_timer *timer = stamps ? driver_new(sizeof *timer) : NULL;
    if (timer)
        *timer = (struct driver_timer){device, .stamps = stamps};
    return timer;
}

bool zero_start_timer(struct driver_queue *queue, struct driver_timer *timer)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    timer->host_ns = now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
    return APPEND(zeCommandListAppendWriteGlobalTimestamp, queue, &timer->stamps[BEGAN]);
}

bool zero_stop_timer(struct driver_queue *queue, struct driver_timer *timer)
{
    return APPEND(zeCommandListAppendWriteGlobalTimestamp, queue, &timer->stamps[ENDED]) &&
           queue_mark(queue, &timer->stopped);
}

/* Of all the counts that end in the stamp's valid bits, takes the nearest to what the host's clock
   suggests. So the counter may wrap around any number of times between two timers. */
static int64_t unwrap(struct counter *counter, uint64_t stamp, int64_t host_ns)
{
    unsigned spare_bits = 64 - counter->valid_bits;
    int64_t ticks = (int64_t)(stamp << spare_bits >> spare_bits);
    if (counter->has_reading) {
        int64_t passed = (int64_t)((double)(host_ns - counter->last_host_ns) / counter->tick_ns);
        uint64_t guess = (uint64_t)counter->last_ticks + (uint64_t)passed;
        ticks = (int64_t)(guess + ((int64_t)((stamp - guess) << spare_bits) >> spare_bits));
    } else {
        counter->first_ticks = ticks;
    }
    counter->has_reading = true;
    counter->last_host_ns = host_ns;
    counter->last_ticks = ticks;
    return ticks - counter->first_ticks;
}

enum timer_state zero_read_timer(struct driver_timer *timer, int64_t *began_ns, int64_t *ended_ns)
{
    ze_result_t result = zero.zeEventQueryStatus(timer->stopped->event);
    if (result == ZE_RESULT_NOT_READY)
        return TIMER_RUNNING;
    mark_let_go(&timer->stopped);
    if (!zero_check("zeEventQueryStatus", result))
        return TIMER_LOST;
    struct counter *counter = &timer->device->counter;
    uint64_t mask = UINT64_MAX >> (64 - counter->valid_bits);
    int64_t began = unwrap(counter, timer->stamps[BEGAN], timer->host_ns);
    int64_t length = (int64_t)((timer->stamps[ENDED] - timer->stamps[BEGAN]) & mask);
    *began_ns = (int64_t)((double)began * counter->tick_ns);
    *ended_ns = (int64_t)((double)(began + length) * counter->tick_ns);
    return TIMER_READ;
}
