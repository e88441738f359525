/* A command queue, with the events of the commands that have not been seen to succeed. Only those
   tell of a command that failed after it was enqueued: clFinish does not. */
#ifndef ACCEL_OPENCL_QUEUE_H
#define ACCEL_OPENCL_QUEUE_H

#include "drivers/opencl/devices.h"

enum { MOST_PENDING = 512 };

struct driver_queue {
    cl_command_queue handle;
    cl_event pending[MOST_PENDING]; /* oldest first */
    unsigned pending_count;
    bool is_shared;          /* the program may add commands of its own */
    cl_event *wants_next;    /* a timer's place for the next command's event, or null */
    const char *failed_call; /* the first since the queue was last finished, or null */
    cl_int failure;
    struct driver_queue *next_relative; /* in a ring; at first itself */
};

/* Calls a clEnqueue function with the arguments between its queue and its wait list. */
#define ENQUEUE(name, queue, ...)                                                                  \
    (OPENCL(name, (queue)->handle, __VA_ARGS__, 0, NULL, queue_next_event(queue)) &&               \
     queue_submit(queue))

/* Where the next command leaves its event. Once it has, submit it, so that it starts. That
   returns true. */
cl_event *queue_next_event(struct driver_queue *queue);
bool queue_submit(struct driver_queue *queue);

/* The last command's event, which lasts until it is let go; null if the queue has been finished. */
cl_event queue_keep_last(struct driver_queue *queue);
void queue_let_go(cl_event *event);

/* One of them awaits the other. A command may run although one that it awaited has failed. */
void queue_relate(struct driver_queue *queue, struct driver_queue *other);
bool queue_has_ended(cl_event command);

/* Waits for every command, also the program's own. Reports their failures, and those so far of
   related queues. */
bool queue_finish(struct driver_queue *queue);

#endif
