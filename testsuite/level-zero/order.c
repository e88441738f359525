/* Events, and the commands that they order. */
#include "testsuite/level-zero/order.h"

#include <stdlib.h>

struct pool {
    ze_context_handle_t context;
    bool is_host_visible;
    uint32_t count;
    bool is_taken[];
};

struct event {
    const struct pool *pool;
    ze_event_scope_flags_t signal_scope;
    bool is_signalled, was_queried;
    struct command *signaller; /* until it has run */
    unsigned waiters;
};

struct command {
    struct list *list;
    struct command *older, *newer;
    action *act;
    void *details;
    bool has_begun;
    struct command *hindered; /* what runs once this is out of its way */
    struct event *signal;
    unsigned wait_count;
    struct event *waits[];
};

static bool is_lost;

static ze_result_t check_signal(const struct list *list, const struct event *event)
{
    if (event->pool->context != list->context)
        return REFUSE(INVALID_SYNCHRONIZATION_OBJECT, "an event belongs to another context");
    if (event->is_signalled || event->signaller)
        return REFUSE(INVALID_SYNCHRONIZATION_OBJECT, "an event is signalled again with no reset");
    return ZE_RESULT_SUCCESS;
}

static ze_result_t check_wait(const struct list *list, const struct event *event)
{
    if (event->pool->context != list->context)
        return REFUSE(INVALID_SYNCHRONIZATION_OBJECT, "an event belongs to another context");
    if (event->signaller && event->signaller->list != list && event->signal_scope == 0)
        return REFUSE(INVALID_SYNCHRONIZATION_OBJECT, "an event's scope is only its own list");
    return ZE_RESULT_SUCCESS;
}

ze_result_t order_append(struct list *list, action *act, void *details, struct links links)
{
    struct event *signal = (struct event *)links.signal;
    ze_result_t result = signal ? check_signal(list, signal) : ZE_RESULT_SUCCESS;
    for (unsigned i = 0; i < links.wait_count && !result; i++)
        result = check_wait(list, (struct event *)links.waits[i]);
    if (result)
        return result;
    struct command *command = new_object(sizeof *command + links.wait_count * sizeof signal);
    *command = (struct command){list,    list->newest,     .act = act,
                                details, .signal = signal, links.wait_count};
    for (unsigned i = 0; i < links.wait_count; i++) {
        command->waits[i] = (struct event *)links.waits[i];
        command->waits[i]->waiters++;
    }
    if (signal)
        signal->signaller = command;
    if (list->newest)
        list->newest->newer = command;
    list->newest = command;
    return ZE_RESULT_SUCCESS;
}

/* A barrier that waits for events waits for nothing else. */
static struct command *find_predecessor(const struct command *command)
{
    if (!command->act && command->wait_count == 0)
        return command->older;
    struct command *older = command->older;
    while (older && older->act)
        older = older->older;
    return older;
}

static void retire(struct command *command)
{
    for (unsigned i = 0; i < command->wait_count; i++)
        command->waits[i]->waiters--;
    if (command->signal) {
        command->signal->is_signalled = true;
        command->signal->signaller = NULL;
    }
    if (command->older)
        command->older->newer = command->newer;
    *(command->newer ? &command->newer->older : &command->list->newest) = command->older;
    free(command->details);
    free(command);
}

static struct command *find_obstacle(const struct command *command, bool *hangs)
{
    for (unsigned i = command->wait_count; i-- > 0;)
        if (!command->waits[i]->is_signalled) {
            *hangs = !command->waits[i]->signaller;
            return command->waits[i]->signaller;
        }
    return find_predecessor(command);
}

/* Does not recurse, since chains are long and the caller may have a small stack. */
static ze_result_t run(struct command *command)
{
    while (command) {
        bool hangs = false;
        command->has_begun = true;
        struct command *obstacle = find_obstacle(command, &hangs);
        if (hangs || (obstacle && obstacle->has_begun))
            return REFUSE(DEVICE_LOST, "a command waits for an event that will not be signalled");
        if (obstacle) {
            obstacle->hindered = command;
            command = obstacle;
            continue;
        }
        if (command->act && !command->act(command->list->device, command->details))
            return REFUSE(DEVICE_LOST, "%s", backing->error());
        struct command *next = command->hindered;
        retire(command);
        command = next;
    }
    return devices_finish() ? ZE_RESULT_SUCCESS : REFUSE(DEVICE_LOST, "%s", backing->error());
}

/* The first time that the host asks without waiting, it is too early. */
static ze_result_t synchronize(ze_event_handle_t handle, uint64_t timeout)
{
    LOCK_DRIVER();
    struct event *event = (struct event *)handle;
    if (!event->pool->is_host_visible || !(event->signal_scope & ZE_EVENT_SCOPE_FLAG_HOST))
        return REFUSE(INVALID_SYNCHRONIZATION_OBJECT, "an event's scope leaves out the host");
    if (is_lost || event->is_signalled)
        return is_lost ? ZE_RESULT_ERROR_DEVICE_LOST : ZE_RESULT_SUCCESS;
    if (timeout != UINT64_MAX && (!event->was_queried || !event->signaller)) {
        event->was_queried = true;
        return ZE_RESULT_NOT_READY;
    }
    if (!event->signaller)
        return REFUSE(DEVICE_LOST, "the host waits for an event that will not be signalled");
    ze_result_t result = run(event->signaller);
    is_lost = result != ZE_RESULT_SUCCESS;
    return result;
}

static ze_result_t query(ze_event_handle_t handle)
{
    return synchronize(handle, 0);
}

static ze_result_t reset(ze_event_handle_t handle)
{
    LOCK_DRIVER();
    struct event *event = (struct event *)handle;
    if (event->signaller || event->waiters > 0)
        return REFUSE(HANDLE_OBJECT_IN_USE, "an event is reset before its commands have finished");
    event->is_signalled = event->was_queried = false;
    return ZE_RESULT_SUCCESS;
}

static ze_result_t create_event(ze_event_pool_handle_t pool_handle,
                                const ze_event_desc_t *description, ze_event_handle_t *handle)
{
    LOCK_DRIVER();
    struct pool *pool = (struct pool *)pool_handle;
    if (description->index >= pool->count || pool->is_taken[description->index])
        return REFUSE(INVALID_ARGUMENT, "the pool has no free place %u", description->index);
    pool->is_taken[description->index] = true;
    struct event *event = new_object(sizeof *event);
    *event = (struct event){pool, .signal_scope = description->signal};
    *handle = (ze_event_handle_t)event;
    return ZE_RESULT_SUCCESS;
}

TABLE(Event, ze_event_dditable_t)
{
    table->pfnCreate = create_event;
    table->pfnHostSynchronize = synchronize;
    table->pfnQueryStatus = query;
    table->pfnHostReset = reset;
}

static ze_result_t create_pool(ze_context_handle_t context, const ze_event_pool_desc_t *description,
                               uint32_t device_count, ze_device_handle_t *devices,
                               ze_event_pool_handle_t *handle)
{
    (void)device_count, (void)devices;
    struct pool *pool = new_object(sizeof *pool + description->count * sizeof(bool));
    pool->context = context;
    pool->is_host_visible = description->flags & ZE_EVENT_POOL_FLAG_HOST_VISIBLE;
    pool->count = description->count;
    *handle = (ze_event_pool_handle_t)pool;
    return ZE_RESULT_SUCCESS;
}

TABLE(EventPool, ze_event_pool_dditable_t)
{
    table->pfnCreate = create_pool;
}
