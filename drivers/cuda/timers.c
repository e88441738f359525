/* Timers on CUDA, which tells only the time between two events, and that as a float. So times are
   measured from an earlier timer's event, and this origin moves on before precision is lost. */
#include "drivers/cuda/timers.h"

#include "drivers/cuda/context.h"
#include "drivers/error.h"

enum { LONGEST_REACH_NS = 100 * 1000 * 1000 };

struct driver_timer {
    struct driver_device *device;
    CUevent began, ended; /* made when they are needed */
};

struct driver_timer *cuda_new_timer(struct driver_device *device)
{
    struct driver_timer *timer = driver_new(sizeof *timer);
    if (timer)
        timer->device = device;
    return timer;
}

static bool stamp(struct driver_queue *queue, CUevent *event)
{
    return enter(queue->device) && leave((*event || CUDA(cuEventCreate, event, CU_EVENT_DEFAULT)) &&
                                         CUDA(cuEventRecord, *event, queue->stream));
}

bool cuda_start_timer(struct driver_queue *queue, struct driver_timer *timer)
{
    return stamp(queue, &timer->began);
}

bool cuda_stop_timer(struct driver_queue *queue, struct driver_timer *timer)
{
    return stamp(queue, &timer->ended);
}

static enum timer_state measure(struct driver_timer *timer, int64_t *began_ns, int64_t *ended_ns)
{
    struct driver_device *device = timer->device;
    float length_ms, reach_ms = 0;
    CUresult result = cuda.cuEventElapsedTime(&length_ms, timer->began, timer->ended);
    if (result == CUDA_SUCCESS && device->origin)
        result = cuda.cuEventElapsedTime(&reach_ms, device->origin, timer->began);
    if (result != CUDA_SUCCESS)
        return result == CUDA_ERROR_NOT_READY ? TIMER_RUNNING : TIMER_LOST;
    *began_ns = device->origin_ns + (int64_t)(reach_ms * 1e6);
    *ended_ns = *began_ns + (int64_t)(length_ms * 1e6);
    if (!device->origin || *began_ns - device->origin_ns > LONGEST_REACH_NS) {
        CUevent spare = device->origin;
        device->origin = timer->began;
        device->origin_ns = *began_ns;
        timer->began = spare;
    }
    return TIMER_READ;
}

enum timer_state cuda_read_timer(struct driver_timer *timer, int64_t *began_ns, int64_t *ended_ns)
{
    if (!enter(timer->device))
        return TIMER_LOST;
    enum timer_state state = measure(timer, began_ns, ended_ns);
    leave(true);
    return state;
}
