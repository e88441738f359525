#include "drivers/level-zero/queue.h"

#include "drivers/error.h"

#include <stdlib.h>

struct driver_queue *queue_new(struct driver_device *device)
{
    ze_command_queue_desc_t description = {.stype = ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                           .ordinal = device->queue_group,
                                           .mode = ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS};
    struct driver_queue *queue = driver_new(sizeof *queue);
    if (!queue || !ZERO(zeCommandListCreateImmediate, device->context, device->handle, &description,
                        &queue->list)) {
        free(queue);
        return NULL;
    }
    queue->device = device;
    pthread_mutex_lock(&device->lock);
    queue->next = device->queues;
    device->queues = queue;
    pthread_mutex_unlock(&device->lock);
    return queue;
}

static struct command *command_at(struct driver_queue *queue, uint64_t number)
{
    return &queue->pending[number % MOST_PENDING];
}

static void forget(struct command *command)
{
    mark_let_go(&command->done);
    for (unsigned i = 0; i < MOST_AWAITED; i++)
        mark_let_go(&command->awaited[i]);
}

static void set_last(struct driver_queue *queue, struct mark *mark)
{
    pthread_mutex_lock(&queue->device->lock);
    queue->last = mark;
    pthread_mutex_unlock(&queue->device->lock);
}

static bool finish_oldest(struct driver_queue *queue, uint64_t count)
{
    uint64_t end = queue->finished + count;
    if (count > 0 && !mark_wait(command_at(queue, end - 1)->done))
        return false;
    if (end == queue->begun)
        set_last(queue, NULL);
    while (queue->finished < end)
        forget(command_at(queue, queue->finished++));
    return true;
}

/* The program's commands have no marks, so barriers keep them apart from those that have. */
static bool keep_apart(struct driver_queue *queue)
{
    return !queue->is_shared || ZERO(zeCommandListAppendBarrier, queue->list, NULL, 0, NULL);
}

/* Waiting for only half of a full ring leaves the device with work. */
bool queue_prepare(struct driver_queue *queue, struct mark *other, struct links *links)
{
    bool is_full = queue->begun - queue->finished == MOST_PENDING;
    if ((is_full && !finish_oldest(queue, MOST_PENDING / 2)) || !keep_apart(queue))
        return false;
    struct mark *done = mark_take(queue->device);
    if (!done)
        return false;
    struct command *command = command_at(queue, queue->begun);
    *command = (struct command){done, {mark_keep(queue->last), mark_keep(other)}};
    *links = (struct links){.signal = done->event};
    for (unsigned i = 0; i < MOST_AWAITED; i++)
        if (command->awaited[i])
            links->waits[links->wait_count++] = command->awaited[i]->event;
    return true;
}

bool queue_submit(struct driver_queue *queue, bool is_appended)
{
    struct command *command = command_at(queue, queue->begun);
    if (!is_appended) {
        forget(command);
        return false;
    }
    queue->begun++;
    set_last(queue, command->done);
    /* The command has been taken, so a failure is for the next wait to report. */
    if (!keep_apart(queue))
        mark_wait(command->done);
    return true;
}

bool queue_await(struct driver_queue *queue, struct mark *mark)
{
    struct links links;
    return queue_prepare(queue, mark == queue->last ? NULL : mark, &links) &&
           queue_submit(queue, ZERO(zeCommandListAppendBarrier, queue->list, links.signal,
                                    links.wait_count, links.wait_count ? links.waits : NULL));
}

static bool cover_program_commands(struct driver_queue *queue)
{
    return !queue->is_shared || queue_await(queue, NULL);
}

bool queue_mark(struct driver_queue *queue, struct mark **mark)
{
    if (!cover_program_commands(queue))
        return false;
    mark_let_go(mark);
    *mark = mark_keep(queue->last);
    return true;
}

bool queue_finish(struct driver_queue *queue)
{
    if (!cover_program_commands(queue) || !finish_oldest(queue, queue->begun - queue->finished))
        return false;
    queue->bounce_used = 0;
    return true;
}

bool queue_wait_for_all(struct driver_device *device)
{
    bool have_finished = true;
    pthread_mutex_lock(&device->lock);
    for (struct driver_queue *queue = device->queues; queue; queue = queue->next) {
        struct mark *last = mark_keep(queue->last);
        pthread_mutex_unlock(&device->lock);
        have_finished &= mark_wait(last);
        mark_let_go(&last);
        pthread_mutex_lock(&device->lock);
    }
    pthread_mutex_unlock(&device->lock);
    return have_finished;
}

void *queue_share(struct driver_queue *queue)
{
    queue->is_shared = true;
    return keep_apart(queue) ? queue->list : NULL;
}
