/* Timers on OpenCL, from the times that the events of the first and the last command carry. */
#include "drivers/opencl/timers.h"

#include "drivers/error.h"
#include "drivers/opencl/queue.h"

struct driver_timer {
    cl_event first, last;
};

struct driver_timer *opencl_new_timer(struct driver_device *device)
{
    (void)device;
    return driver_new(sizeof(struct driver_timer));
}

bool opencl_start_timer(struct driver_queue *queue, struct driver_timer *timer)
{
    queue_let_go(&timer->first);
    queue_let_go(&timer->last);
    queue->wants_next = &timer->first;
    return true;
}

bool opencl_stop_timer(struct driver_queue *queue, struct driver_timer *timer)
{
    queue->wants_next = NULL;
    timer->last = queue_keep_last(queue);
    return (timer->first && timer->last) || driver_fail("there is no command to time");
}

static bool read_time(cl_event event, cl_profiling_info which, int64_t *ns)
{
    return OPENCL(clGetEventProfilingInfo, event, which, sizeof *ns, ns, NULL);
}

/* An event keeps its command's buffers alive on some devices, so it goes as soon as it can. */
enum timer_state opencl_read_timer(struct driver_timer *timer, int64_t *began_ns, int64_t *ended_ns)
{
    if (!queue_has_ended(timer->last))
        return TIMER_RUNNING;
    bool has_times = read_time(timer->first, CL_PROFILING_COMMAND_START, began_ns) &&
                     read_time(timer->last, CL_PROFILING_COMMAND_END, ended_ns);
    queue_let_go(&timer->first);
    queue_let_go(&timer->last);
    return has_times ? TIMER_READ : TIMER_LOST;
}
