#include "libgomp-offload/batch/sequence.h"

#include "libgomp-offload/batch/demand.h"
#include "libgomp-offload/footprint.h"
#include "libgomp-offload/host.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/host-run.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct sequence {
    struct progress *progress;
    struct box_list spans; /* of the whole launch */
    uint64_t room;
    /* The device may have the only copy of some data. Otherwise each batch sends its results home,
       so that the host can take over even if the device is lost. */
    bool is_in_hold;
};

void sequence_run_on_host(const struct accel_loop *descriptor, const struct plan *part,
                          uint64_t *slots)
{
    uint64_t *own = new_zeroed(descriptor->slot_count, sizeof *own);
    memcpy(own, slots, descriptor->slot_count * sizeof *own);
    host_run_in_order(descriptor, part, 0, part->counts[0], own);
    for (unsigned i = 0; i < part->reduction_count; i++)
        slots[part->reductions[i].slot] = own[part->reductions[i].slot];
    free(own);
}

static void run_edge(struct progress *progress, const struct tile *tile)
{
    const struct launch *launch = progress->launch;
    if (settings_get()->debug)
        say("%s: leaves %" PRIu64 " of its iterations to the host, since they reach too far",
            launch->loop->place, tile->counts[0]);
    struct plan *part = part_new(launch->plan, tile);
    struct reach reach = reach_find(part);
    host_run_prepare(launch->loop->place, &reach);
    sequence_run_on_host(launch->descriptor, part, progress->slots);
    progress_note_done(progress, tile);
    reach_free(&reach);
    part_free(part);
}

/* A mirror stays if it covers a region, and what else it holds can be spared. */
static bool may_stay(const struct mirror *mirror, const struct box_list *regions, uint64_t *spare)
{
    uint64_t width = mirror->end - mirror->begin, excess = width;
    for (const struct box *region = regions->items; region < regions->items + regions->count;
         region++)
        if (mirror->begin <= region->start && box_end(region) <= mirror->end)
            excess -= region->width;
    if (excess == width || excess > *spare)
        return false;
    *spare -= excess;
    return true;
}

/* Left alone, placement would join the mirrors of neighbouring batches, which soon cannot fit. */
static void clear_way(const struct sequence *sequence, const struct launch *batch)
{
    const struct device *device = sequence->progress->device;
    const struct mirror_list *mirrors = &residence_of_thread()->holdings.mirrors;
    struct box_list regions = footprint_list_spans(batch->plan);
    uint64_t spare =
        sequence->room - demand_find(batch->plan, &batch->facts, &device->description.limits).bytes;
    parcels_claim(batch->loop->place, sequence->spans.items, sequence->spans.count);
    for (size_t i = mirrors->count; i-- > 0;) {
        struct mirror *mirror = mirrors->items[i];
        if (mirror->device == device && !mirror->is_fixed &&
            mirror_overlaps_any(mirror, &sequence->spans) && !may_stay(mirror, &regions, &spare))
            hold_evict(batch->loop->place, mirror);
    }
    free(regions.items);
}

static enum offload_outcome run_batch(const struct sequence *sequence, const struct tile *tile)
{
    struct progress *progress = sequence->progress;
    struct launch batch = progress_open_batch(progress, tile);
    batch.is_in_hold = sequence->is_in_hold;
    clear_way(sequence, &batch);
    enum offload_outcome outcome = progress_offload(progress, &batch, NULL);
    progress_close_batch(progress, &batch, outcome == OFFLOAD_DONE);
    return outcome;
}

/* Such as a histogram, which should go home only once. */
static bool rewrite_data(const struct batches *batches, const struct plan *plan)
{
    uint64_t once = demand_of_arrays(plan).written_bytes;
    return batches->written_bytes > once + once / 16;
}

static enum offload_outcome run_tile(struct sequence sequence, const struct tile *tile);

/* Other programs, threads or fixed mirrors may have taken some of the device. */
static enum offload_outcome run_smaller(struct sequence sequence, const struct tile *tile)
{
    struct setback *setback = &sequence.progress->launch->setback, earlier = *setback;
    *setback = (struct setback){0};
    sequence.room /= 2;
    enum offload_outcome outcome = run_tile(sequence, tile);
    if (setback->lacks_room && earlier.quotes_driver) {
        setback_clear(setback);
        *setback = earlier;
    } else {
        setback_clear(&earlier);
    }
    return outcome;
}

static enum offload_outcome run_tile(struct sequence sequence, const struct tile *tile)
{
    struct launch *launch = sequence.progress->launch;
    struct batches batches = cut_batches(launch, sequence.progress->device, tile, sequence.room);
    enum offload_outcome outcome = batches.count > 0 ? OFFLOAD_DONE : OFFLOAD_NOT_RUN;
    if (batches.count == 0) {
        pool_note_no_room(&launch->setback, batches.obstacle, "batches would still need too much");
        launch->setback.quotes_driver = false;
    }
    sequence.is_in_hold |= rewrite_data(&batches, launch->plan);
    for (size_t i = 0; i < batches.count && outcome == OFFLOAD_DONE; i++) {
        const struct batch *batch = &batches.items[i];
        if (batch->is_for_host)
            run_edge(sequence.progress, &batch->tile);
        else if ((outcome = run_batch(&sequence, &batch->tile)) == OFFLOAD_NOT_RUN &&
                 launch->setback.lacks_room)
            outcome = run_smaller(sequence, &batch->tile);
    }
    free(batches.items);
    return outcome;
}

enum offload_outcome sequence_run(struct progress *progress, const struct tile *tile, uint64_t room)
{
    struct sequence sequence = {progress, footprint_list_spans(progress->launch->plan), room,
                                progress->launch->is_in_hold};
    enum offload_outcome outcome = run_tile(sequence, tile);
    free(sequence.spans.items);
    return outcome;
}
