/* Follows a queue's commands until they have succeeded. */
#include "drivers/opencl/queue.h"

#include <string.h>

static bool confirm_oldest(struct driver_queue *queue, unsigned count)
{
    bool succeeded = count == 0 || OPENCL(clWaitForEvents, count, queue->pending);
    for (unsigned i = 0; i < count; i++)
        clReleaseEvent(queue->pending[i]);
    queue->pending_count -= count;
    memmove(queue->pending, queue->pending + count, queue->pending_count * sizeof(cl_event));
    return succeeded;
}

cl_event *queue_next_event(struct driver_queue *queue)
{
    return &queue->pending[queue->pending_count];
}

/* Without the flush, another queue might await the command for ever. Waiting for only half of a
 * full list leaves the device with work. */
bool queue_submit(struct driver_queue *queue)
{
    bool is_full = ++queue->pending_count == MOST_PENDING;
    if (queue->wants_next)
        *queue->wants_next = queue_keep_last(queue);
    queue->wants_next = NULL;
    return (!is_full || confirm_oldest(queue, MOST_PENDING / 2)) && OPENCL(clFlush, queue->handle);
}

cl_event queue_keep_last(struct driver_queue *queue)
{
    cl_event last = queue->pending_count > 0 ? queue->pending[queue->pending_count - 1] : NULL;
    if (last)
        clRetainEvent(last);
    return last;
}

void queue_let_go(cl_event *event)
{
    if (*event)
        clReleaseEvent(*event);
    *event = NULL;
}

bool queue_finish(struct driver_queue *queue)
{
    bool finished = OPENCL(clFinish, queue->handle);
    return confirm_oldest(queue, queue->pending_count) && finished;
}
