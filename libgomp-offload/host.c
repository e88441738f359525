/* Cuts the outer loop into a contiguous share for each thread, and a long share into chunks, which
   idle threads may take over. A chunk has its own copy of the slots, and the chunks' reductions are
   merged in order, so equal launches give equal bits whoever runs them. */
#include "libgomp-offload/host.h"

#include "libgomp-offload/brief.h"
#include "libgomp-offload/chunks.h"
#include "libgomp-offload/libgomp.h"
#include "libgomp-offload/stack.h"
#include "libgomp-offload/sums.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/work.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { SLOTS_PER_CACHE_LINE = 8, PAUSE_MICROSECONDS = 1000, MOST_CHUNKS_PER_SHARE = 32 };

/* One thread sets all the chunks up, so the more shares there are, the longer a chunk must be. */
static const double least_chunk_ns_per_share = 12000;

/* It follows a chunk's slots, so that threads do not contend for one cache line. */
struct status {
    _Atomic unsigned taken; /* in a share's first chunk, how many of its chunks */
    _Atomic bool has_ended;
};

struct team {
    const struct plan *plan;
    accel_chunk *chunk;
    uint64_t iterations;
    unsigned chunk_count, share_count;
    bool is_alone;
    uint64_t slot_count, slot_stride;
    uint64_t *slots;
    char *copies;   /* for each chunk but the first */
    femode_t modes; /* the caller's */
};

static _Thread_local const struct team *own_team;
static _Thread_local unsigned own_chunk;

static unsigned own_thread(const struct team *team)
{
    return team->is_alone ? 0 : (unsigned)omp_get_thread_num();
}

static unsigned count_threads(const struct team *team)
{
    return team->is_alone ? 1 : (unsigned)omp_get_num_threads();
}

static uint64_t first_iteration(const struct team *team, unsigned chunk)
{
    return chunks_find_start(team->iterations, team->chunk_count, chunk);
}

static uint64_t *slots_of(const struct team *team, unsigned chunk)
{
    return team->slots + chunk * team->slot_stride;
}

static struct status *status_of(const struct team *team, unsigned chunk)
{
    return (struct status *)(slots_of(team, chunk + 1) - SLOTS_PER_CACHE_LINE - 1);
}

static struct displacement *displacements_of(const struct team *team, unsigned chunk)
{
    return (struct displacement *)(slots_of(team, chunk) + team->slot_count);
}

static uint64_t count_chunk_slots(const struct accel_loop *descriptor, const struct plan *plan)
{
    return descriptor->slot_count + (uint64_t)plan_displacement_count(plan) * DISPLACEMENT_SLOTS;
}

static void run_chunk(const struct team *team, unsigned chunk)
{
    uint64_t *slots = slots_of(team, chunk);
    if (chunk > 0 && team->copies)
        sums_start_chunk(team->plan, team->copies + (chunk - 1) * sums_bytes(team->plan),
                         displacements_of(team, chunk));
    team->chunk(slots, first_iteration(team, chunk + 1) - first_iteration(team, chunk));
}

static void merge_copies(void *data)
{
    const struct team *team = data;
    struct chunks_return own;
    chunks_enter(team->modes, &own);
    sums_merge(team->plan, team->copies, team->chunk_count - 1, own_thread(team),
               count_threads(team));
    chunks_leave(team->modes, &own);
}

static void run_share(const struct team *team, unsigned share)
{
    unsigned length = team->chunk_count / team->share_count;
    _Atomic unsigned *taken = &status_of(team, share * length)->taken;
    for (unsigned i; *taken < length && (i = (*taken)++) < length;) {
        own_chunk = share * length + i;
        run_chunk(team, own_chunk);
        status_of(team, own_chunk)->has_ended = true;
    }
}

/* The team may be smaller than was asked for, as inside the program's own parallel region. A thread
   does its own shares first and in order, so one that awaits earlier chunks holds none of them up.
 */
static void run_chunks(void *data)
{
    const struct team *team = data;
    unsigned thread = own_thread(team), threads = count_threads(team);
    struct chunks_return own;
    chunks_enter(team->modes, &own);
    own_team = team;
    for (unsigned share = thread; share < team->share_count; share += threads)
        run_share(team, share);
    for (unsigned i = 1; team->chunk_count > team->share_count && i <= team->share_count; i++)
        run_share(team, (thread + i) % team->share_count);
    own_team = NULL;
    chunks_leave(team->modes, &own);
}

static void start_chunk(const struct plan *plan, uint64_t first, uint64_t *slots)
{
    chunks_set_counters(plan->counters, plan->counter_count, first, slots);
    for (unsigned i = 0; i < plan->reduction_count; i++)
        reduction_start_chunk(&plan->reductions[i], slots);
}

static void run_team(void (*work)(void *), void *data, const struct plan *plan)
{
    if (plan->counts[0] > 1)
        chunks_run_team(work, data);
    else
        GOMP_parallel(work, data, 1, 0);
}

static void start_team(void (*work)(void *), struct team *team)
{
    if (team->is_alone)
        work(team);
    else
        run_team(work, team, team->plan);
}

struct survey {
    uint64_t bytes;
    _Atomic bool has_room;
};

static void check_stack(void *data)
{
    struct survey *survey = data;
    if (!stack_has_room(survey->bytes))
        survey->has_room = false;
}

bool host_has_room(const struct accel_loop *descriptor, const struct plan *plan)
{
    struct survey survey = {stack_needed(descriptor, plan), true};
    if (survey.bytes > STACK_ORDINARY_BYTES && plan->counts[0] > 0)
        run_team(check_stack, &survey, plan);
    return survey.has_room;
}

/* Whether each chunk has its own of some sum or work array. */
static bool needs_copies(const struct plan *plan)
{
    for (unsigned i = 0; i < plan->array_count; i++)
        if (plan->arrays[i].is_work)
            return true;
    return sums_bytes(plan) > 0;
}

static bool can_be_brief(const struct team *team)
{
    const struct plan *plan = team->plan;
    return team->chunk_count == team->share_count && team->slot_stride <= BRIEF_MOST_SLOTS &&
           plan->counter_count <= BRIEF_MOST_COUNTERS && !plan->reduction_count &&
           !plan->has_assertions && !plan->host_cause && !needs_copies(plan);
}

static unsigned count_chunks(const struct plan *plan, unsigned shares, double ns)
{
    uint64_t most = shares == 1 || needs_copies(plan)
                        ? 1
                        : MIN(plan->counts[0] / shares, MOST_CHUNKS_PER_SHARE);
    double least_chunk_ns = least_chunk_ns_per_share * shares;
    return shares * (unsigned)MAX(MIN(ns / shares / least_chunk_ns, (double)most), 1);
}

static void run_and_merge(struct team *team, uint64_t *slots)
{
    const struct plan *plan = team->plan;
    fegetmode(&team->modes);
    void **work = new_zeroed(team->chunk_count, sizeof *work + team->slot_stride * sizeof *slots);
    team->slots = (uint64_t *)(work + team->chunk_count);
    team->copies = sums_bytes(plan) ? new_zeroed(team->chunk_count - 1, sums_bytes(plan)) : NULL;
    for (unsigned i = 0; i < team->chunk_count; i++) {
        work[i] = work_start_chunk(plan, i + 1 == team->chunk_count, displacements_of(team, i));
        memcpy(slots_of(team, i), slots, team->slot_count * sizeof *slots);
        start_chunk(plan, first_iteration(team, i), slots_of(team, i));
    }
    start_team(run_chunks, team);
    if (sums_bytes(plan) > 0)
        start_team(merge_copies, team);
    for (unsigned i = 0; i < team->chunk_count; i++) {
        for (unsigned k = 0; k < plan->reduction_count; k++)
            reduction_add_chunk(&plan->reductions[k], slots_of(team, i), slots);
        free(work[i]);
    }
    free(work);
    free(team->copies);
}

const struct brief *host_run(const struct accel_loop *descriptor, const struct plan *plan,
                             uint64_t *slots, double ns, bool is_alone)
{
    unsigned threads = sums_limit_chunks(plan, host_thread_count());
    unsigned shares = (unsigned)MIN(plan->counts[0], threads);
    struct team team = {
        .plan = plan,
        .chunk = descriptor->chunk,
        .iterations = plan->counts[0],
        .chunk_count = count_chunks(plan, shares, ns),
        .share_count = shares,
        .is_alone = is_alone,
        .slot_count = descriptor->slot_count,
        .slot_stride = count_chunk_slots(descriptor, plan) + 1 + SLOTS_PER_CACHE_LINE,
    };
    if (!can_be_brief(&team)) {
        run_and_merge(&team, slots);
        return NULL;
    }
    const struct brief *brief =
        brief_make(descriptor, plan, slots, (unsigned)team.slot_stride, shares);
    brief_run(brief, is_alone);
    return brief;
}

void host_await_earlier_chunks(void)
{
    for (unsigned i = 0; own_team && i < own_chunk; i++)
        while (!status_of(own_team, i)->has_ended)
            usleep(PAUSE_MICROSECONDS);
}

void host_run_in_order(const struct accel_loop *descriptor, const struct plan *plan, uint64_t first,
                       uint64_t count, uint64_t *slots)
{
    size_t slot_bytes = descriptor->slot_count * sizeof *slots;
    uint64_t *own = new_zeroed(count_chunk_slots(descriptor, plan), sizeof *own);
    chunks_set_counters(plan->counters, plan->counter_count, first, memcpy(own, slots, slot_bytes));
    femode_t modes = {0};
    fegetmode(&modes);
    struct chunks_return own_state;
    chunks_enter(modes, &own_state);
    descriptor->chunk(own, count);
    chunks_leave(modes, &own_state);
    memcpy(slots, own, slot_bytes);
    free(own);
}

unsigned host_thread_count(void)
{
    return (unsigned)omp_get_max_threads();
}
