/* Follows a queue's commands until they have succeeded. */
#include "drivers/opencl/queue.h"

#include <string.h>

/* The command has been taken, so its failure must wait until the queue is finished. */
static void remember(struct driver_queue *queue, const char *call, cl_int status)
{
    if (status != CL_SUCCESS && !queue->failed_call) {
        queue->failed_call = call;
        queue->failure = status;
    }
}

#define REMEMBER(queue, name, ...) remember(queue, #name, name(__VA_ARGS__))

static void confirm_oldest(struct driver_queue *queue, unsigned count)
{
    if (count > 0)
        REMEMBER(queue, clWaitForEvents, count, queue->pending);
    for (unsigned i = 0; i < count; i++)
        clReleaseEvent(queue->pending[i]);
    queue->pending_count -= count;
    memmove(queue->pending, queue->pending + count, queue->pending_count * sizeof(cl_event));
}

cl_event *queue_next_event(struct driver_queue *queue)
{
    return &queue->pending[queue->pending_count];
}

/* Without the flush, another queue might await the command for ever. Waiting for only half of a
   full list leaves the device with work. */
bool queue_submit(struct driver_queue *queue)
{
    queue->pending_count++;
    if (queue->wants_next)
        *queue->wants_next = queue_keep_last(queue);
    queue->wants_next = NULL;
    if (clFlush(queue->handle) != CL_SUCCESS)
        REMEMBER(queue, clFinish, queue->handle);
    if (queue->pending_count == MOST_PENDING)
        confirm_oldest(queue, MOST_PENDING / 2);
    return true;
}

cl_event queue_keep_last(struct driver_queue *queue)
{
    cl_event last = queue->pending_count > 0 ? queue->pending[queue->pending_count - 1] : NULL;
    if (!last || clRetainEvent(last) == CL_SUCCESS)
        return last;
    confirm_oldest(queue, queue->pending_count);
    return NULL;
}

void queue_let_go(cl_event *event)
{
    if (*event)
        clReleaseEvent(*event);
    *event = NULL;
}

void queue_relate(struct driver_queue *queue, struct driver_queue *other)
{
    struct driver_queue *relative = queue;
    do {
        if (relative == other)
            return;
        relative = relative->next_relative;
    } while (relative != queue);
    relative = queue->next_relative;
    queue->next_relative = other->next_relative;
    other->next_relative = relative;
}

/* If that cannot be told, waiting for it will. */
bool queue_has_ended(cl_event command)
{
    cl_int status = CL_COMPLETE;
    clGetEventInfo(command, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status <= CL_COMPLETE;
}

static bool has_succeeded_so_far(struct driver_queue *queue)
{
    unsigned ended = 0;
    while (ended < queue->pending_count && queue_has_ended(queue->pending[ended]))
        ended++;
    confirm_oldest(queue, ended);
    return opencl_check(queue->failed_call, queue->failure);
}

bool queue_finish(struct driver_queue *queue)
{
    REMEMBER(queue, clFinish, queue->handle);
    confirm_oldest(queue, queue->pending_count);
    bool succeeded = true;
    struct driver_queue *relative = queue;
    do {
        succeeded &= has_succeeded_so_far(relative);
        relative->failed_call = NULL;
        relative->failure = CL_SUCCESS;
        relative = relative->next_relative;
    } while (relative != queue);
    return succeeded;
}
