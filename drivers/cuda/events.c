/* Events on CUDA. Those that keep no time are the cheapest to record. */
#include "drivers/cuda/events.h"

#include "drivers/cuda/context.h"
#include "drivers/error.h"

#include <stdlib.h>

struct driver_event {
    struct driver_device *device;
    CUevent handle;
};

struct driver_event *cuda_new_event(struct driver_device *device)
{
    struct driver_event *event = driver_new(sizeof *event);
    if (event && enter(device) &&
        leave(CUDA(cuEventCreate, &event->handle, CU_EVENT_DISABLE_TIMING))) {
        event->device = device;
        return event;
    }
    free(event);
    return NULL;
}

void cuda_free_event(struct driver_event *event)
{
    if (enter(event->device))
        leave(cuda.cuEventDestroy_v2(event->handle) == CUDA_SUCCESS);
    free(event);
}

bool cuda_record(struct driver_queue *queue, struct driver_event *event)
{
    return enter(queue->device) && leave(CUDA(cuEventRecord, event->handle, queue->stream));
}

bool cuda_await(struct driver_queue *queue, struct driver_event *event)
{
    return enter(queue->device) && leave(CUDA(cuStreamWaitEvent, queue->stream, event->handle, 0));
}

bool cuda_wait_for_event(struct driver_event *event)
{
    return enter(event->device) && leave(CUDA(cuEventSynchronize, event->handle));
}
