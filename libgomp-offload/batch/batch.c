/* Chooses between a pipeline and a plain sequence of batches. */
#include "libgomp-offload/batch/batch.h"

#include "libgomp-offload/auto/automatic.h"
#include "libgomp-offload/batch/demand.h"
#include "libgomp-offload/batch/pipeline.h"
#include "libgomp-offload/batch/sequence.h"
#include "libgomp-offload/independence.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/residence/sight.h"
#include "libgomp-offload/support.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    /* One part in this many of the device is left for what the pool wastes. */
    MARGIN_SHARE = 16,
    /* A pipeline may move one part in this many more than a single launch. */
    REPEATED_SHARE = 16,
    FILLING_THREADS_PER_UNIT = 1024,
    LEAST_OVERLAPPED_BYTES = 64 << 20,
    /* Short copies are slower, and the first and the last batch overlap nothing. */
    OVERLAPPED_BATCHES = 16,
    LEAST_BATCH_BYTES = 16 << 20,
    MOST_BATCH_BYTES = 128 << 20,
    /* From here, a kernel takes a fair share of the time that its copies do. */
    HEAVY_ITERATIONS_PER_BYTE = 8,
    /* Below this, copying both ways at once gains less than the shorter copies lose. */
    LEAST_TWO_WAY_BYTES = 512 << 20,
};

static bool fits(const struct launch *launch, const struct device_limits *limits,
                 struct demand demand)
{
    if (demand.bytes > limits->memory_bytes / 2)
        demand = demand_find(launch->plan, &launch->facts, limits);
    return demand.bytes - demand.spare_bytes <= limits->memory_bytes &&
           demand.largest_block <= limits->max_allocation_bytes;
}

static double count_threads(const struct launch *launch)
{
    double threads = 1;
    for (unsigned level = 0; level < launch->facts.parallel_levels; level++)
        threads *= (double)launch->plan->counts[level];
    return threads;
}

/* One of a single unit is a simulator, such as Oclgrind, which cannot run two kernels at once. */
static bool can_overlap(const struct device *device)
{
    return device->description.limits.compute_units > 1;
}

static bool is_about_once(uint64_t bytes, uint64_t once)
{
    return bytes <= once + once / REPEATED_SHARE;
}

/* Judges by the middle one of `count` batches, without reading any index array. */
static bool splits_evenly(const struct plan *plan, uint64_t bytes, uint64_t count)
{
    struct tile tile = tile_after(plan, plan->counts[0] / 2);
    tile.counts[0] = plan->counts[0] / count;
    if (tile.counts[0] == 0)
        return false;
    struct plan *part = part_new(plan, &tile);
    bool is_even = is_about_once(demand_of_arrays(part).array_bytes * count, bytes);
    part_free(part);
    return is_even;
}

static uint64_t overlapped_batch_bytes(uint64_t bytes)
{
    return MIN(MAX(bytes / OVERLAPPED_BATCHES, LEAST_BATCH_BYTES), MOST_BATCH_BYTES);
}

/* A light loop whose data all goes one way is fastest with one long copy. */
static bool has_work_to_overlap(const struct launch *launch, const struct demand *demand)
{
    return MIN(demand->read_bytes, demand->written_bytes) >=
               MAX(demand->array_bytes / 4, LEAST_TWO_WAY_BYTES) ||
           automatic_estimate_work(launch) >=
               HEAVY_ITERATIONS_PER_BYTE * (double)demand->array_bytes;
}

/* A CPU device's kernels and copies want the same cores. */
static bool gains_from_overlap(const struct launch *launch, const struct device_limits *limits,
                               const struct demand *demand)
{
    uint64_t bytes = demand->array_bytes;
    if (launch->keeps || launch->is_in_hold || limits->device_class == DEVICE_CPU ||
        bytes < LEAST_OVERLAPPED_BYTES || !has_work_to_overlap(launch, demand))
        return false;
    uint64_t count = howmany(bytes, overlapped_batch_bytes(bytes));
    return count_threads(launch) / (double)count >=
               (double)limits->compute_units * FILLING_THREADS_PER_UNIT &&
           pipeline_is_possible(launch->plan) && splits_evenly(launch->plan, bytes, count);
}

bool batch_is_advised(const struct launch *launch, const struct device *device)
{
    const struct device_limits *limits = &device->description.limits;
    struct demand demand = demand_of_arrays(launch->plan);
    return !fits(launch, limits, demand) ||
           (can_overlap(device) && gains_from_overlap(launch, limits, &demand));
}

/* Its threads share no device memory, so each batch uploads all that it reads. */
static bool suit_pipeline(const struct batches *batches, const struct plan *plan)
{
    return batches->count > 1 && batches->are_plain &&
           is_about_once(batches->array_bytes, demand_of_arrays(plan).array_bytes);
}

/* Does nothing, successfully, if the launch does not suit it. */
static enum offload_outcome try_pipeline(struct progress *progress, uint64_t room)
{
    struct launch *launch = progress->launch;
    struct tile rest = tile_after(launch->plan, launch->done_count);
    if (!can_overlap(progress->device) || parcels_exist() || !pipeline_is_possible(launch->plan))
        return OFFLOAD_DONE;
    struct batches batches = cut_batches(launch, progress->device, &rest, room);
    enum offload_outcome outcome = OFFLOAD_DONE;
    if (suit_pipeline(&batches, launch->plan)) {
        hold_release(launch->loop->place);
        launch->is_in_hold = false;
        launch->memory = sight_begin(launch->loop->place, false);
        outcome = pipeline_run(progress, &batches);
    }
    free(batches.items);
    if (!launch->setback.lacks_room)
        return outcome;
    setback_clear(&launch->setback);
    return OFFLOAD_DONE;
}

/* What is left of a launch that began on the host keeps its data on the device, like any other. */
static bool should_stay(const struct launch *launch, const struct device *device)
{
    return launch->keeps && launch->done_count > 0 &&
           fits(launch, &device->description.limits, demand_of_arrays(launch->plan));
}

static enum offload_outcome run_batches(struct progress *progress)
{
    struct launch *launch = progress->launch;
    uint64_t memory = progress->device->description.limits.memory_bytes;
    uint64_t room = memory - memory / MARGIN_SHARE;
    uint64_t batch_bytes = overlapped_batch_bytes(demand_of_arrays(launch->plan).array_bytes);
    bool stays = should_stay(launch, progress->device);
    launch->is_in_hold |= stays;
    enum offload_outcome outcome =
        stays ? OFFLOAD_DONE : try_pipeline(progress, MIN(room / PIPELINE_DEPTH, batch_bytes));
    struct tile rest = tile_after(launch->plan, launch->done_count);
    return outcome == OFFLOAD_DONE && rest.counts[0] > 0 ? sequence_run(progress, &rest, room)
                                                         : outcome;
}

enum offload_outcome batch_run(struct launch *launch, struct device *device)
{
    size_t slot_bytes = launch->descriptor->slot_count * sizeof *launch->slots;
    struct progress progress = {
        launch, device, .slots = memcpy(new_zeroed(slot_bytes, 1), launch->slots, slot_bytes)};
    setback_clear(&launch->setback);
    if (!launch->memory)
        launch->memory = sight_begin(launch->loop->place, false);
    enum offload_outcome outcome = run_batches(&progress);
    free(progress.slots);
    if (progress.is_within_iteration && !independence_is_repeatable(launch->plan))
        hold_end_program(
            &(struct channel){.place = launch->loop->place, .setback = &launch->setback});
    return outcome;
}
