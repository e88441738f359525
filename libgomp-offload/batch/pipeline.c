/* A few threads take batches in turn, and run each as a launch of its own. A thread has its own
   residence and queue, so their copies and kernels overlap with no more ado. A batch sends nothing
   home until the one before is done. */
#include "libgomp-offload/batch/pipeline.h"

#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/transfer/crew.h"

struct pipeline {
    struct progress *progress;
    const struct batches *batches;
    pthread_mutex_t lock;
    pthread_cond_t has_moved;
    size_t taken, done;
    enum offload_outcome outcome;
};

struct place {
    struct pipeline *pipeline;
    size_t index;
};

static bool writes_across_batches(const struct plan_array *array)
{
    for (unsigned i = 0; i < array->touch_count; i++) {
        const struct plan_touch *touch = &array->touches[i];
        if (touch->accumulator && (touch->accumulator->mixes & 1))
            return true;
    }
    return false;
}

bool pipeline_is_possible(const struct plan *plan)
{
    for (unsigned i = 0; i < plan->array_count; i++)
        if (writes_across_batches(&plan->arrays[i]))
            return false;
    return !plan->has_atomics;
}

/* Returns false if an earlier batch was not done. */
static bool await_turn(void *context)
{
    const struct place *place = context;
    struct pipeline *pipeline = place->pipeline;
    pthread_mutex_lock(&pipeline->lock);
    while (pipeline->done < place->index && pipeline->outcome == OFFLOAD_DONE)
        pthread_cond_wait(&pipeline->has_moved, &pipeline->lock);
    bool goes_on = pipeline->outcome == OFFLOAD_DONE;
    pthread_mutex_unlock(&pipeline->lock);
    return goes_on;
}

static void pass_turn(struct pipeline *pipeline, enum offload_outcome outcome)
{
    pthread_mutex_lock(&pipeline->lock);
    pipeline->outcome = outcome;
    pipeline->done++;
    pthread_cond_broadcast(&pipeline->has_moved);
    pthread_mutex_unlock(&pipeline->lock);
}

static bool take_batch(struct place *place)
{
    struct pipeline *pipeline = place->pipeline;
    pthread_mutex_lock(&pipeline->lock);
    place->index = pipeline->taken++;
    bool is_there = place->index < pipeline->batches->count && pipeline->outcome == OFFLOAD_DONE;
    pthread_mutex_unlock(&pipeline->lock);
    return is_there;
}

static void run_batch(struct place *place)
{
    struct pipeline *pipeline = place->pipeline;
    struct progress *progress = pipeline->progress;
    struct launch batch =
        progress_open_batch(progress, &pipeline->batches->items[place->index].tile);
    enum offload_outcome outcome =
        progress_offload(progress, &batch, &(struct turn){await_turn, place});
    if (await_turn(place)) {
        progress_close_batch(progress, &batch, outcome == OFFLOAD_DONE);
        pass_turn(pipeline, outcome);
    } else {
        progress_drop_batch(&batch);
    }
    hold_release(progress->launch->loop->place);
}

static void run_batches(void *pipeline)
{
    for (struct place place = {.pipeline = pipeline}; take_batch(&place);)
        run_batch(&place);
}

enum offload_outcome pipeline_run(struct progress *progress, const struct batches *batches)
{
    struct pipeline pipeline = {progress, batches, PTHREAD_MUTEX_INITIALIZER,
                                PTHREAD_COND_INITIALIZER, .outcome = OFFLOAD_DONE};
    crew_run(run_batches, &pipeline, PIPELINE_DEPTH);
    return pipeline.outcome;
}
