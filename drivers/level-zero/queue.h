/* A queue is an immediate command list. That may run its commands in any order, so each one waits
   for the mark of the one before. */
#ifndef ACCEL_LEVEL_ZERO_QUEUE_H
#define ACCEL_LEVEL_ZERO_QUEUE_H

#include "drivers/level-zero/marks.h"

enum { MOST_PENDING = 256, MOST_AWAITED = 2 };

/* The marks that the device may refer to until a command has finished. */
struct command {
    struct mark *done, *awaited[MOST_AWAITED];
};

struct driver_queue {
    struct driver_device *device;
    ze_command_list_handle_t list;
    struct mark *last; /* of the newest command; null once it has been waited for */
    struct command pending[MOST_PENDING]; /* a ring */
    uint64_t begun, finished;             /* counts of commands */
    bool is_shared;                       /* the program may add commands of its own */
    char *bounce;                         /* for copy.c; its first bytes serve pending commands */
    uint64_t bounce_used;
    struct driver_queue *next;
};

/* The last three arguments of each call that appends. */
struct links {
    ze_event_handle_t signal;
    uint32_t wait_count;
    ze_event_handle_t waits[MOST_AWAITED];
};

/* Calls a zeCommandListAppend function with the arguments between its list and its events. */
#define APPEND(name, queue, ...)                                                                   \
    __extension__({                                                                                \
        struct links links;                                                                        \
        queue_prepare(queue, NULL, &links) &&                                                      \
            queue_submit(queue, ZERO(name, (queue)->list, __VA_ARGS__, links.signal,               \
                                     links.wait_count, links.wait_count ? links.waits : NULL));    \
    })

/* Links the next command to the last, and to `other` unless that is null. After trying to append
   it, submit the outcome, which is passed on. */
bool queue_prepare(struct driver_queue *queue, struct mark *other, struct links *links);
bool queue_submit(struct driver_queue *queue, bool is_appended);

/* Later commands wait for the mark, which may be null, as well as for earlier ones. */
bool queue_await(struct driver_queue *queue, struct mark *mark);

/* Replaces *mark by one that stands for all commands so far, also the program's own. */
bool queue_mark(struct driver_queue *queue, struct mark **mark);

/* Waits for what all the device's queues have been given, whichever threads they serve. */
bool queue_wait_for_all(struct driver_device *device);

/* `new_queue`, `wait` and `native_queue` of the driver's table. */
struct driver_queue *queue_new(struct driver_device *device);
bool queue_finish(struct driver_queue *queue);
void *queue_share(struct driver_queue *queue);

#endif
