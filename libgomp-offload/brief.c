/* Each cache line that the caller writes and the threads then read costs a short launch some
   percent. So all that they read is in one brief, which lasts, and only what has changed in it is
   written. */
#include "libgomp-offload/brief.h"

#include "libgomp-offload/chunks.h"
#include "libgomp-offload/libgomp.h"

#include <stdalign.h>
#include <string.h>

struct heading {
    accel_chunk *chunk;
    uint64_t iterations;
    const struct plan_counter *counters;
    unsigned counter_count, share_count, slot_count, chunk_slots;
    femode_t modes;
};

struct brief {
    alignas(64) struct heading heading;
    uint64_t slots[BRIEF_MOST_SLOTS];
};

static void refresh(void *to, const void *from, size_t bytes)
{
    if (memcmp(to, from, bytes) != 0)
        memcpy(to, from, bytes);
}

static void run_share(const struct brief *brief, unsigned share)
{
    const struct heading *heading = &brief->heading;
    uint64_t slots[BRIEF_MOST_SLOTS];
    uint64_t first = chunks_find_start(heading->iterations, heading->share_count, share);
    memcpy(slots, brief->slots, heading->slot_count * sizeof *slots);
    memset(slots + heading->slot_count, 0,
           (heading->chunk_slots - heading->slot_count) * sizeof *slots);
    chunks_set_counters(heading->counters, heading->counter_count, first, slots);
    heading->chunk(slots,
                   chunks_find_start(heading->iterations, heading->share_count, share + 1) - first);
}

static void run_shares(const struct brief *brief, unsigned thread, unsigned threads)
{
    __builtin_prefetch(&brief->slots[1]);
    femode_t own_modes = chunks_enter(brief->heading.modes);
    for (unsigned share = thread; share < brief->heading.share_count; share += threads)
        run_share(brief, share);
    chunks_leave(brief->heading.modes, own_modes);
}

static void run_in_team(void *brief)
{
    run_shares(brief, (unsigned)omp_get_thread_num(), (unsigned)omp_get_num_threads());
}

void brief_run(const struct accel_loop *descriptor, const struct plan *plan, const uint64_t *slots,
               unsigned chunk_slots, unsigned shares, bool is_alone)
{
    static _Thread_local struct brief brief;
    struct heading heading = {
        descriptor->chunk,         plan->counts[0], plan->counters,
        plan->counter_count,       shares,          (unsigned)descriptor->slot_count,
        .chunk_slots = chunk_slots};
    fegetmode(&heading.modes);
    refresh(&brief.heading, &heading, sizeof heading);
    refresh(brief.slots, slots, heading.slot_count * sizeof *slots);
    if (is_alone || shares == 1)
        run_shares(&brief, 0, 1);
    else
        chunks_run_team(run_in_team, &brief);
}
