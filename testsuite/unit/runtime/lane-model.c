/* Each queue, event and piece of work has a past: the work that is sure to finish before it. */
#include "testsuite/unit/runtime/lane-model.h"

#include "libgomp-offload/support.h"

#include <stdlib.h>
#include <string.h>

struct past {
    uint64_t words[MODEL_MOST_WORK / 64];
};

struct driver_queue {
    struct past past;
};

struct driver_event {
    struct past past;
};

struct driver_replay {
    unsigned count;
    struct driver_step steps[DRIVER_MOST_STEPS];
    struct driver_argument numbers[DRIVER_MOST_STEPS];
};

struct model model;
static struct {
    struct past host, work[MODEL_MOST_WORK];
    struct driver_queue queues[16];
    struct driver_event events[256];
} pasts;

static void join(struct past *past, const struct past *other)
{
    for (size_t i = 0; i < COUNT_OF(past->words); i++)
        past->words[i] |= other->words[i];
}

static bool has(const struct past *past, unsigned work)
{
    return past->words[work / 64] >> work % 64 & 1;
}

/* Adds the work to the past that it follows. */
static void perform(struct past *past, uint64_t work)
{
    join(past, &pasts.host);
    pasts.work[work] = *past;
    past->words[work / 64] |= UINT64_C(1) << work % 64;
    model.starts[work]++;
}

static void perform_launch(struct past *past, const struct driver_launch *launch)
{
    uint64_t work = launch->arguments[0].bits;
    perform(past, work);
    model.grids[work] = launch->groups[0];
    model.kernels[work] = launch->kernel;
}

static const char *error(void)
{
    return "the model refuses";
}

static struct driver_device *open_device(unsigned index)
{
    (void)index;
    return (struct driver_device *)&model;
}

static struct driver_queue *new_queue(struct driver_device *device)
{
    (void)device;
    return model.queues < COUNT_OF(pasts.queues) ? &pasts.queues[model.queues++] : NULL;
}

static bool fill(struct driver_queue *queue, struct driver_address to, uint8_t value,
                 uint64_t bytes)
{
    (void)value, (void)bytes;
    perform(&queue->past, to.offset);
    return true;
}

static bool start_launch(struct driver_queue *queue, const struct driver_launch *launch)
{
    if (model.refuses_launches)
        return false;
    model.launches++;
    perform_launch(&queue->past, launch);
    return true;
}

static bool wait_for_queue(struct driver_queue *queue)
{
    join(&pasts.host, &queue->past);
    return true;
}

static struct driver_event *new_event(struct driver_device *device)
{
    (void)device;
    return model.events < COUNT_OF(pasts.events) ? &pasts.events[model.events++] : NULL;
}

static bool record(struct driver_queue *queue, struct driver_event *event)
{
    event->past = queue->past;
    return true;
}

static bool await(struct driver_queue *queue, struct driver_event *event)
{
    model.awaits++;
    join(&queue->past, &event->past);
    return true;
}

static void set_step(struct driver_replay *replay, unsigned step,
                     const struct driver_launch *launch)
{
    replay->numbers[step] = launch->arguments[0];
    replay->steps[step].launch.arguments = &replay->numbers[step];
    replay->steps[step].launch.groups[0] = launch->groups[0];
}

static struct driver_replay *new_replay(struct driver_device *device,
                                        const struct driver_step *steps, unsigned count)
{
    (void)device;
    if (model.refuses_replays)
        return NULL;
    model.replays_alive++;
    model.replays_made++;
    struct driver_replay *replay = new_zeroed(1, sizeof *replay);
    for (; replay->count < count; replay->count++) {
        replay->steps[replay->count] = steps[replay->count];
        set_step(replay, replay->count, &steps[replay->count].launch);
    }
    return replay;
}

static bool update_replay(struct driver_replay *replay, unsigned step,
                          const struct driver_launch *launch)
{
    model.updates++;
    set_step(replay, step, launch);
    return !model.refuses_updates;
}

static bool start_replay(struct driver_queue *queue, struct driver_replay *replay)
{
    if (model.refuses_launches)
        return false;
    model.replays_run++;
    struct past ends[DRIVER_MOST_STEPS];
    for (unsigned i = 0; i < replay->count; i++) {
        ends[i] = queue->past;
        for (unsigned earlier = 0; earlier < i; earlier++)
            if (replay->steps[i].after >> earlier & 1)
                join(&ends[i], &ends[earlier]);
        perform_launch(&ends[i], &replay->steps[i].launch);
    }
    for (unsigned i = 0; i < replay->count; i++)
        join(&queue->past, &ends[i]);
    return true;
}

static void free_replay(struct driver_replay *replay)
{
    model.replays_alive--;
    free(replay);
}

struct device *model_device(unsigned index)
{
    static struct driver drivers[2];
    static struct back_end back_ends[2];
    static struct device devices[2];
    if (devices[index].back_end)
        return &devices[index];
    drivers[index] = (struct driver){.error = error,
                                     .open = open_device,
                                     .new_queue = new_queue,
                                     .fill = fill,
                                     .launch = start_launch,
                                     .wait = wait_for_queue,
                                     .new_event = new_event,
                                     .record = record,
                                     .await = await,
                                     .new_replay = new_replay,
                                     .update_replay = update_replay,
                                     .replay = index == 0 ? start_replay : NULL,
                                     .free_replay = free_replay};
    back_ends[index].driver = &drivers[index];
    devices[index] =
        (struct device){"model", &back_ends[index], index, .lock = PTHREAD_MUTEX_INITIALIZER};
    return &devices[index];
}

bool model_precedes(unsigned first, unsigned second)
{
    return has(&pasts.work[second], first);
}

bool model_is_finished(unsigned work)
{
    return has(&pasts.host, work);
}

void model_forget(void)
{
    memset(&pasts, 0, sizeof pasts);
    memset(model.starts, 0, sizeof model.starts);
}
