#include "libgomp-offload/batch/progress.h"

#include <string.h>

struct launch progress_open_batch(const struct progress *progress, const struct tile *tile)
{
    const struct launch *launch = progress->launch;
    return (struct launch){.descriptor = launch->descriptor,
                           .loop = launch->loop,
                           .slots = progress->slots,
                           .choice = launch->choice,
                           .continues =
                               memcmp(tile->firsts, launch->plan->firsts, sizeof tile->firsts) != 0,
                           .plan = cut_part(launch, tile),
                           .facts = launch->facts};
}

enum offload_outcome progress_offload(const struct progress *progress, struct launch *batch,
                                      const struct turn *turn)
{
    struct preparation *preparation = offload_prepare(batch, progress->device);
    if (!preparation)
        return OFFLOAD_NOT_RUN;
    preparation->turn = turn;
    enum offload_outcome outcome = offload_run(batch, preparation);
    offload_discard(preparation);
    return outcome;
}

static bool ends_iteration(const struct plan *plan, const struct tile *tile)
{
    for (unsigned level = 1; level < plan->level_count; level++)
        if (tile->firsts[level] + tile->counts[level] < plan->counts[level])
            return false;
    return true;
}

void progress_note_done(struct progress *progress, const struct tile *tile)
{
    struct launch *launch = progress->launch;
    progress->is_within_iteration = !ends_iteration(launch->plan, tile);
    if (progress->is_within_iteration)
        return;
    launch->done_count = tile->firsts[0] + tile->counts[0];
    memcpy(launch->slots, progress->slots, launch->descriptor->slot_count * sizeof *launch->slots);
}

void progress_close_batch(struct progress *progress, struct launch *batch, bool is_done)
{
    struct tile tile = tile_of(batch->plan);
    progress->launch->costs.compile_ns += batch->costs.compile_ns;
    if (is_done) {
        progress_note_done(progress, &tile);
    } else {
        progress->launch->setback = batch->setback;
        batch->setback = (struct setback){0};
    }
    progress_drop_batch(batch);
}

void progress_drop_batch(struct launch *batch)
{
    setback_clear(&batch->setback);
    part_free(batch->plan);
}
