/* Each cache line that the caller writes and the threads then read costs a short launch some
   percent. So all that they read is in one brief, which lasts, and only what has changed in it is
   written. */
#include "libgomp-offload/brief.h"

#include "libgomp-offload/chunks.h"
#include "libgomp-offload/libgomp.h"

#include <string.h>

static _Thread_local unsigned latest_team_size;

static void refresh(void *to, const void *from, size_t bytes)
{
    if (bytes > 0 && memcmp(to, from, bytes) != 0)
        memcpy(to, from, bytes);
}

static void run_share(const struct brief *brief, unsigned share)
{
    const struct brief_heading *heading = &brief->heading;
    uint64_t slots[BRIEF_MOST_SLOTS];
    uint64_t first = chunks_find_start(heading->iterations, heading->share_count, share);
    uint64_t end = chunks_find_start(heading->iterations, heading->share_count, share + 1);
    memcpy(slots, brief->slots, heading->slot_count * sizeof *slots);
    memset(slots + heading->slot_count, 0,
           (heading->chunk_slots - heading->slot_count) * sizeof *slots);
    chunks_set_counters(brief->counters, heading->counter_count, first, slots);
    heading->chunk(slots, end - first);
}

static void run_shares(const struct brief *brief, unsigned first, unsigned step)
{
    __builtin_prefetch(brief->slots);
    struct chunks_return own;
    chunks_enter(brief->heading.modes, &own);
    for (unsigned share = first; share < brief->heading.share_count; share += step)
        run_share(brief, share);
    chunks_leave(brief->heading.modes, &own);
}

static void run_in_any_team(void *brief)
{
    unsigned thread = (unsigned)omp_get_thread_num(), threads = (unsigned)omp_get_num_threads();
    if (thread == 0)
        latest_team_size = threads;
    run_shares(brief, thread, threads);
}

/* libgomp keeps a team's size in a line that the caller writes at each launch. So only the caller
   asks for it, and stands in for any threads that turn out to be missing. */
static void run_in_full_team(void *data)
{
    const struct brief *brief = data;
    unsigned thread = (unsigned)omp_get_thread_num(), shares = brief->heading.share_count;
    run_shares(brief, thread, shares);
    if (thread != 0)
        return;
    latest_team_size = (unsigned)omp_get_num_threads();
    if (latest_team_size < shares)
        run_shares(brief, latest_team_size, 1);
}

static void fill(struct brief *brief, const struct brief_heading *heading,
                 const struct plan_counter *counters, const uint64_t *slots)
{
    refresh(&brief->heading, heading, sizeof *heading);
    refresh(brief->counters, counters, heading->counter_count * sizeof *counters);
    refresh(brief->slots, slots, heading->slot_count * sizeof *slots);
}

const struct brief *brief_make(const struct accel_loop *descriptor, const struct plan *plan,
                               const uint64_t *slots, unsigned chunk_slots, unsigned shares)
{
    static _Thread_local struct brief brief;
    struct brief_heading heading = {descriptor->chunk,
                                    plan->counts[0],
                                    plan->counter_count,
                                    shares,
                                    (unsigned)descriptor->slot_count,
                                    .chunk_slots = chunk_slots};
    fegetmode(&heading.modes);
    fill(&brief, &heading, plan->counters, slots);
    return &brief;
}

void brief_copy(struct brief *to, const struct brief *from)
{
    fill(to, &from->heading, from->counters, from->slots);
}

bool brief_is_for(const struct brief *brief, const uint64_t *slots)
{
    if (memcmp(brief->slots, slots, brief->heading.slot_count * sizeof *slots) != 0)
        return false;
    femode_t modes = {0};
    fegetmode(&modes);
    return memcmp(&modes, &brief->heading.modes, sizeof modes) == 0;
}

void brief_run(const struct brief *brief, bool is_alone)
{
    unsigned shares = brief->heading.share_count;
    if (is_alone || shares == 1)
        run_shares(brief, 0, 1);
    else if (latest_team_size >= shares)
        chunks_run_team(run_in_full_team, (void *)brief);
    else
        chunks_run_team(run_in_any_team, (void *)brief);
}
