/* Events on OpenCL. A queue keeps its order, so the event of its last command stands for all. */
#include "drivers/opencl/events.h"

#include "drivers/error.h"
#include "drivers/opencl/queue.h"

#include <stdlib.h>

struct driver_event {
    cl_event command; /* null if there is nothing to wait for */
    struct driver_queue *queue;
};

struct driver_event *opencl_new_event(struct driver_device *device)
{
    (void)device;
    return driver_new(sizeof(struct driver_event));
}

void opencl_free_event(struct driver_event *event)
{
    queue_let_go(&event->command);
    free(event);
}

static bool enqueue_barrier(struct driver_queue *queue, cl_uint count, const cl_event *events)
{
    return OPENCL(clEnqueueBarrierWithWaitList, queue->handle, count, events,
                  queue_next_event(queue)) &&
           queue_submit(queue);
}

bool opencl_record(struct driver_queue *queue, struct driver_event *event)
{
    queue_let_go(&event->command);
    if (queue->is_shared && !enqueue_barrier(queue, 0, NULL))
        return false;
    *event = (struct driver_event){queue_keep_last(queue), queue};
    return true;
}

bool opencl_await(struct driver_queue *queue, struct driver_event *event)
{
    if (event->queue)
        queue_relate(queue, event->queue);
    return !event->command || enqueue_barrier(queue, 1, &event->command);
}

bool opencl_wait_for_event(struct driver_event *event)
{
    return !event->command || OPENCL(clWaitForEvents, 1, &event->command);
}
