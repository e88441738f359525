/* Events on OpenCL. Each is the event of a marker, and so of whatever precedes that in its queue.
 */
#include "drivers/opencl/events.h"

#include "drivers/error.h"
#include "drivers/opencl/queue.h"

#include <stdlib.h>

struct driver_event {
    cl_event marker;  /* null until it is recorded */
    cl_event command; /* the last before the marker, which need not pass on its failure */
};

struct driver_event *opencl_new_event(struct driver_device *device)
{
    (void)device;
    return driver_new(sizeof(struct driver_event));
}

static void clear(struct driver_event *event)
{
    queue_let_go(&event->marker);
    queue_let_go(&event->command);
}

void opencl_free_event(struct driver_event *event)
{
    clear(event);
    free(event);
}

/* Without the flush, a queue that awaits the marker might do so for ever. */
bool opencl_record(struct driver_queue *queue, struct driver_event *event)
{
    clear(event);
    event->command = queue_keep_last(queue);
    return OPENCL(clEnqueueMarkerWithWaitList, queue->handle, 0, NULL, &event->marker) &&
           OPENCL(clFlush, queue->handle);
}

bool opencl_await(struct driver_queue *queue, struct driver_event *event)
{
    return !event->marker ||
           OPENCL(clEnqueueBarrierWithWaitList, queue->handle, 1, &event->marker, NULL);
}

bool opencl_wait_for_event(struct driver_event *event)
{
    return (!event->marker || OPENCL(clWaitForEvents, 1, &event->marker)) &&
           (!event->command || OPENCL(clWaitForEvents, 1, &event->command));
}
