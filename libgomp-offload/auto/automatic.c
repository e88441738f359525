/* doc/devices.md states the same thresholds. */
#include "libgomp-offload/auto/automatic.h"

#include "libgomp-offload/auto/gpu.h"
#include "libgomp-offload/host.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/sums.h"
#include "libgomp-offload/support.h"

#include <math.h>

enum { LAUNCHES_ON_THREADS = 1000 };

/* Finding and sorting a row takes about as long as a hundred simple iterations. */
static const double least_work_per_row = 400;

static _Thread_local struct {
    const struct loop *loop;
    struct race_entry entry;
} timed_inline;

double automatic_estimate_work(const struct launch *launch)
{
    return effort_of_plan(launch->loop->effort, launch->plan).iterations;
}

static void enter_race(struct launch *launch, enum race_way first)
{
    launch->race_entry = race_enter(launch->loop->races, launch->effort.ns, first);
    launch->race_entry.began = launch->race_entry.race ? now_ns() : 0;
}

bool automatic_is_tiny(struct launch *launch)
{
    launch->effort = effort_of_plan(launch->loop->effort, launch->plan);
    enter_race(launch, RACE_INLINE);
    return launch->race_entry.way == RACE_INLINE && !gpu_find_home(launch);
}

/* For `host`. It counts the launch in. */
static bool is_early(struct loop *loop)
{
    unsigned launches = loop->host_launches;
    if (launches < LAUNCHES_ON_THREADS)
        atomic_store_explicit(&loop->host_launches, launches + 1, memory_order_relaxed);
    return launches < LAUNCHES_ON_THREADS;
}

bool automatic_spares_threads(struct launch *launch)
{
    if (is_early(launch->loop))
        launch->race_entry.way = RACE_THREADS;
    else
        enter_race(launch, RACE_ALONE);
    return launch->race_entry.way == RACE_ALONE;
}

bool automatic_repeats(struct loop *loop, enum choice_kind kind, double estimated_ns,
                       enum race_way way)
{
    if (kind != CHOICE_HOST)
        return race_pass(loop->races, estimated_ns, RACE_INLINE, way);
    return is_early(loop) || race_pass(loop->races, estimated_ns, RACE_ALONE, way);
}

bool automatic_sums_cost_more(const struct launch *launch)
{
    /* Each thread's are cleared and added up, at about the cost of an iteration for each int. */
    double overhead = (double)sums_bytes(launch->plan) / sizeof(int) * host_thread_count();
    return launch->effort.iterations < overhead && !gpu_find_home(launch);
}

bool automatic_start_inline(const struct launch *launch)
{
    const struct settings *settings = settings_get();
    if (!launch->loop->may_skip_plans && !profile_is_timed() && !settings->debug)
        launch->loop->may_skip_plans = true;
    if (!launch->race_entry.race)
        return false;
    timed_inline.loop = launch->loop;
    timed_inline.entry = launch->race_entry;
    timed_inline.entry.began = now_ns();
    return true;
}

static void finish_race(const struct race_entry *entry)
{
    race_finish(entry, now_ns() - entry->began);
}

void automatic_stop_inline(const struct loop *loop)
{
    if (timed_inline.loop == loop)
        finish_race(&timed_inline.entry);
    timed_inline.loop = NULL;
}

size_t automatic_most_rows(const struct launch *launch)
{
    return (size_t)fmin(launch->effort.iterations / least_work_per_row, UINT32_MAX);
}

void automatic_note_host_run(const struct launch *launch)
{
    if (launch->race_entry.race)
        finish_race(&launch->race_entry);
}
