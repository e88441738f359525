/* There are never more pairs than threads that have copied at the same time. */
#include "libgomp-offload/transfer/slots.h"

#include "libgomp-offload/support.h"
#include "libgomp-offload/transfer/retry.h"

#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct slot_pair *idle;

/* Memory that the system refuses to pin does the same job more slowly. */
static struct slot_pair *make_pair(const struct device *device)
{
    const struct driver *driver = device->back_end->driver;
    struct driver_event *first = driver->new_event(device->handle);
    struct driver_event *second = first ? driver->new_event(device->handle) : NULL;
    if (!second) {
        if (first)
            driver->free_event(first);
        return NULL;
    }
    char *memory = driver->allocate_pinned(device->handle, 2 * (uint64_t)SLOT_BYTES);
    struct driver_buffer *view =
        memory && driver->view_pinned ? driver->view_pinned(device->handle, memory) : NULL;
    if (!memory)
        memory = new_zeroed(2, SLOT_BYTES);
    struct slot_pair *pair = new_zeroed(1, sizeof *pair);
    *pair = (struct slot_pair){
        {{memory, first}, {memory + SLOT_BYTES, second}}, view, .device = device};
    return pair;
}

struct slot_pair *slots_take(const struct device *device)
{
    pthread_mutex_lock(&lock);
    struct slot_pair **link = &idle;
    while (*link && (*link)->device != device)
        link = &(*link)->next;
    struct slot_pair *pair = *link;
    if (pair) {
        *link = pair->next;
        pair->next = NULL;
    }
    pthread_mutex_unlock(&lock);
    return pair || TRY_TWICE(device, (pair = make_pair(device))) ? pair : NULL;
}

void slots_give_back(struct slot_pair *pairs)
{
    pthread_mutex_lock(&lock);
    for (struct slot_pair *pair; (pair = pairs); idle = pair) {
        pairs = pair->next;
        pair->next = idle;
    }
    pthread_mutex_unlock(&lock);
}
