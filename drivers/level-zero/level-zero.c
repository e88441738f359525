/* The driver's table on Level Zero, with the entries that are a call or two. */
#include "drivers/error.h"
#include "drivers/level-zero/copy.h"
#include "drivers/level-zero/kernels.h"
#include "drivers/level-zero/memory.h"
#include "drivers/level-zero/queue.h"
#include "drivers/level-zero/timers.h"
#include "drivers/spirv/tools.h"

#include <stdlib.h>

/* A queue that awaits the event holds the mark itself, whatever becomes of the event. */
struct driver_event {
    struct mark *mark;
};

static bool append_move(struct driver_queue *queue, struct driver_address to,
                        struct driver_address from, uint64_t bytes)
{
    return APPEND(zeCommandListAppendMemoryCopy, queue, zero_address(to), zero_address(from),
                  bytes);
}

static bool append_fill(struct driver_queue *queue, struct driver_address to, uint8_t value,
                        uint64_t bytes)
{
    return APPEND(zeCommandListAppendMemoryFill, queue, zero_address(to), &value, sizeof value,
                  bytes);
}

static struct driver_event *new_event(struct driver_device *device)
{
    (void)device;
    return driver_new(sizeof(struct driver_event));
}

static void free_event(struct driver_event *event)
{
    mark_let_go(&event->mark);
    free(event);
}

static bool record(struct driver_queue *queue, struct driver_event *event)
{
    return queue_mark(queue, &event->mark);
}

static bool await(struct driver_queue *queue, struct driver_event *event)
{
    return !event->mark || queue_await(queue, event->mark);
}

static bool wait_for_event(struct driver_event *event)
{
    return mark_wait(event->mark);
}

const struct driver *accel_driver(unsigned version)
{
    static const struct driver table = {
        .error = driver_error,
        .start = zero_start,
        .describe = zero_describe,
        .open = zero_open,
        .build = zero_build,
        .save = zero_save,
        .unload = zero_unload,
        .disassemble = spirv_disassemble,
        .allocate = zero_allocate,
        .release = zero_release,
        .allocate_pinned = zero_allocate_pinned,
        .new_queue = queue_new,
        .copy = zero_copy,
        .move = append_move,
        .fill = append_fill,
        .launch = zero_launch,
        .wait = queue_finish,
        .new_event = new_event,
        .free_event = free_event,
        .record = record,
        .await = await,
        .wait_for_event = wait_for_event,
        .new_timer = zero_new_timer,
        .start_timer = zero_start_timer,
        .stop_timer = zero_stop_timer,
        .read_timer = zero_read_timer,
        .native_queue = queue_share,
        .native_address = zero_address,
    };
    return version == DRIVER_VERSION ? &table : NULL;
}
