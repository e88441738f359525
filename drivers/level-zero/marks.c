#include "drivers/level-zero/marks.h"

#include "drivers/error.h"

#include <stdlib.h>

enum { POOL_EVENTS = 256 };

static bool add_pool(struct driver_device *device)
{
    ze_event_pool_desc_t description = {.stype = ZE_STRUCTURE_TYPE_EVENT_POOL_DESC,
                                        .flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE,
                                        .count = POOL_EVENTS};
    if (!ZERO(zeEventPoolCreate, device->context, &description, 1, &device->handle,
              &device->event_pool))
        return false;
    device->events_left = POOL_EVENTS;
    return true;
}

/* With narrower scopes, the host and other queues might see stale data after waiting. */
static struct mark *new_mark(struct driver_device *device)
{
    if (device->events_left == 0 && !add_pool(device))
        return NULL;
    ze_event_desc_t description = {.stype = ZE_STRUCTURE_TYPE_EVENT_DESC,
                                   .index = device->events_left - 1,
                                   .signal = ZE_EVENT_SCOPE_FLAG_HOST,
                                   .wait = ZE_EVENT_SCOPE_FLAG_HOST};
    struct mark *mark = driver_new(sizeof *mark);
    if (!mark || !ZERO(zeEventCreate, device->event_pool, &description, &mark->event)) {
        free(mark);
        return NULL;
    }
    device->events_left--;
    mark->device = device;
    return mark;
}

static struct mark *reuse_mark(struct driver_device *device)
{
    struct mark *mark = device->spare_marks;
    if (!ZERO(zeEventHostReset, mark->event))
        return NULL;
    device->spare_marks = mark->next_spare;
    return mark;
}

struct mark *mark_take(struct driver_device *device)
{
    pthread_mutex_lock(&device->lock);
    struct mark *mark = device->spare_marks ? reuse_mark(device) : new_mark(device);
    pthread_mutex_unlock(&device->lock);
    return mark_keep(mark);
}

struct mark *mark_keep(struct mark *mark)
{
    if (mark)
        mark->holders++;
    return mark;
}

void mark_let_go(struct mark **mark)
{
    struct mark *held = *mark;
    *mark = NULL;
    if (!held || --held->holders > 0)
        return;
    pthread_mutex_lock(&held->device->lock);
    held->next_spare = held->device->spare_marks;
    held->device->spare_marks = held;
    pthread_mutex_unlock(&held->device->lock);
}

bool mark_wait(const struct mark *mark)
{
    return !mark || ZERO(zeEventHostSynchronize, mark->event, UINT64_MAX);
}
