/* race.c chooses between inline and threads. A GPU is chosen by fixed rules on the time that the
   host has taken in the hold, and on the launch's work: the number of iterations of all the loops
   in its nest. doc/devices.md states the same thresholds. */
#include "libgomp-offload/automatic.h"

#include "libgomp-offload/footprint.h"
#include "libgomp-offload/host.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/rows.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/sums.h"
#include "libgomp-offload/support.h"

#include <math.h>
#include <stdlib.h>

/* Starting a GPU takes about half a second, and after that, a launch and its copies far less. */
static const double least_work_to_start_gpu = 0x1p32, least_work_for_gpu = 0x1p26;
static const double least_work_per_byte = 8;
/* The first launch builds a kernel, and each byte is likely to cross both ways. */
static const double gpu_start_ns = 2.5e8, gpu_launch_ns = 1e7, copy_ns_per_byte = 0.08;
static const double least_parallel_iterations = 0x1p14;

/* Finding and sorting a row takes about as long as a hundred simple iterations. */
static const double least_work_per_row = 400;

static _Atomic bool has_started_gpu;
static _Thread_local struct {
    const struct loop *loop;
    struct race_entry entry;
} timed_inline;

double automatic_estimate_work(const struct launch *launch)
{
    return effort_of_plan(launch->loop->effort, launch->plan).iterations;
}

static double estimate_bytes(const struct plan *plan)
{
    double bytes = 0;
    for (unsigned i = 0; i < plan->array_count; i++)
        bytes += (double)footprint_span(&plan->arrays[i]).width;
    return bytes + (double)rows_count_bytes(plan);
}

static double count_parallel_iterations(const struct launch *launch)
{
    double iterations = 1;
    for (unsigned level = 0; level < launch->facts.parallel_levels; level++)
        iterations *= (double)launch->plan->counts[level];
    return iterations;
}

static double count_resident(const struct device *device, const struct box *span)
{
    double bytes = 0;
    EACH_MIRROR(mirror, residence_of_thread()->holdings.mirrors)
        if (mirror->device == device && mirror_overlaps(mirror, span->start, box_end(span))) {
            struct byte_set there = byte_set_within(&mirror->current, span->start, box_end(span));
            bytes += (double)(byte_set_end(&there) - byte_set_begin(&there));
            byte_set_free(&there);
        }
    return bytes;
}

/* The device that has at least a third of the loop's data, which is all the input of a loop that
   fills two fresh arrays from one; or null. */
static struct device *find_home(const struct launch *launch)
{
    const struct plan *plan = launch->plan;
    if (!launch->is_in_hold || plan->host_cause)
        return NULL;
    struct box_list spans = footprint_list_spans(plan);
    parcels_claim(launch->loop->place, spans.items, spans.count);
    struct device *home = NULL, *last = NULL;
    EACH_MIRROR(mirror, residence_of_thread()->holdings.mirrors) {
        double lead = 0;
        for (unsigned i = 0; i < spans.count && !home && mirror->device != last; i++)
            lead += 3 * count_resident(mirror->device, &spans.items[i]) -
                    (double)spans.items[i].width + 1;
        last = mirror->device;
        home = lead > 0 ? last : home;
    }
    free(spans.items);
    return home;
}

bool automatic_is_tiny(struct launch *launch)
{
    struct loop *loop = launch->loop;
    launch->race_entry = race_enter(loop->races, effort_of_plan(loop->effort, launch->plan).ns);
    launch->race_entry.began = launch->race_entry.race ? now_ns() : 0;
    return !launch->race_entry.uses_threads && !find_home(launch);
}

bool automatic_sums_cost_more(const struct launch *launch)
{
    /* Each thread's are cleared and added up, at about the cost of an iteration for each int. */
    double overhead = (double)sums_bytes(launch->plan) / sizeof(int) * host_thread_count();
    return automatic_estimate_work(launch) < overhead && !find_home(launch);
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
    return (size_t)fmin(automatic_estimate_work(launch) / least_work_per_row, UINT32_MAX);
}

void automatic_note_host_run(const struct launch *launch)
{
    struct residence *residence = residence_of_thread();
    if (launch->race_entry.race && launch->race_entry.uses_threads)
        finish_race(&launch->race_entry);
    if (launch->keeps && launch->choice.kind == CHOICE_AUTO) {
        residence->hold.is_active = true;
        residence->host_ns += launch->costs.kernel_ns;
    }
}

static bool pays_alone(const struct launch *launch)
{
    double work = automatic_estimate_work(launch);
    return work >= (has_started_gpu ? least_work_for_gpu : least_work_to_start_gpu) &&
           work >= least_work_per_byte * estimate_bytes(launch->plan);
}

/* In a hold, copies and the start are paid once, and what has gone before is likely to come again.
   Moving when the host has taken as long as those would at most doubles the best time. */
static bool pays_in_hold(const struct launch *launch)
{
    double ns = (has_started_gpu ? gpu_launch_ns : gpu_start_ns) +
                copy_ns_per_byte * estimate_bytes(launch->plan);
    return launch->keeps && (double)residence_of_thread()->host_ns >= ns;
}

struct device *automatic_find_gpu(const struct launch *launch)
{
    struct device *home = find_home(launch);
    if (home)
        return home;
    bool pays = count_parallel_iterations(launch) >= least_parallel_iterations &&
                (pays_alone(launch) || pays_in_hold(launch));
    return pays && !process_is_ending() ? automatic_start_gpu() : NULL;
}

struct device *automatic_start_gpu(void)
{
    struct setback absence = {0};
    struct device *gpu = device_find(&(struct choice){.kind = CHOICE_GPU}, &absence);
    setback_clear(&absence);
    has_started_gpu = gpu != NULL;
    return gpu;
}
