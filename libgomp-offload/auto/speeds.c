/* The constants are those of an H100 beside 16 cores, rounded against the GPU. */
#include "libgomp-offload/auto/speeds.h"

#include "libgomp-offload/footprint.h"
#include "libgomp-offload/host.h"
#include "libgomp-offload/launch.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/rows.h"

#include <math.h>
#include <stdatomic.h>

enum {
    ASSUMED_UNITS = 64,
    /* The first builds the kernel and sets the copies up, so it does not count. */
    TIMED_DEVICE_RUNS = 3,
    /* By then host code is seen to take the data back between launches. */
    MOST_HOMELESS_RUNS = 3,
    FEW_ITERATIONS = 1 << 16,
};

static const double launch_ns = 4000, waiting_ns = 10000, copying_ns = 20000;
static const double link_bytes_per_ns = 30, unit_bytes_per_ns = 20;
/* In host threads. */
static const double worth_of_unit = 20, worth_of_thread = 1.0 / 40;
/* Until the host has been timed. A first run may also start threads and touch fresh pages. */
static const double host_bytes_per_ns = 150, most_first_excess = 8;

static const double least_run_ns = 1e6;
/* A machine has slow spells, so the host's best time counts. It doubles in so long, unless matched.
 */
static const double fading_ns = 4e7;

struct flow {
    double spanned, copied; /* bytes */
};

static struct flow measure_flow(const struct plan *plan)
{
    struct flow flow = {(double)rows_count_bytes(plan), (double)rows_count_bytes(plan)};
    for (const struct plan_array *array = plan->arrays; array < plan->arrays + plan->array_count;
         array++) {
        bool goes_in = false, comes_back = false;
        for (unsigned i = 0; i < array->touch_count; i++) {
            goes_in |= !array->touches[i].writes || !array->touches[i].exact;
            comes_back |= array->touches[i].writes;
        }
        double bytes = (double)footprint_span(array).width;
        flow.spanned += bytes;
        flow.copied += bytes * (goes_in + comes_back);
    }
    return flow;
}

/* With few iterations, it matters whether the schedule shares their inner loops. */
static double count_device_threads(const struct launch *launch, const struct device_limits *limits,
                                   struct effort effort)
{
    double iterations = 1;
    for (unsigned level = 0; level < launch->facts.parallel_levels; level++)
        iterations *= (double)launch->plan->counts[level];
    if (iterations >= FEW_ITERATIONS || effort.iterations < FEW_ITERATIONS)
        return iterations;
    struct speeds *speeds = &launch->loop->speeds;
    if (speeds->shaped_effort == (float)effort.iterations)
        return speeds->shaped_threads;
    struct launch_facts facts = launch->facts;
    facts.has_distinct_loops = launch->plan->are_loops_apart;
    struct kernel_shape shape = schedule_shape(launch->plan, &facts, limits);
    double threads = (double)schedule_count_groups(&shape) * shape.variant.group[0];
    threads = shape.variant.blocking.kind ? fmax(threads, iterations) : iterations;
    speeds->shaped_threads = (float)threads;
    speeds->shaped_effort = (float)effort.iterations;
    return threads;
}

static double foresee_host(const struct speeds *speeds, double estimate, double modelled)
{
    if (speeds->host_runs == 0)
        return modelled;
    return fmin(speeds->host_time * estimate,
                speeds->host_runs == 1 ? most_first_excess * modelled : INFINITY);
}

struct prospect speeds_foresee(const struct launch *launch, const struct device_limits *gpu)
{
    const struct speeds *speeds = &launch->loop->speeds;
    struct effort effort = launch->effort;
    struct flow flow = measure_flow(launch->plan);
    double cores = fmin(host_thread_count(), (double)launch->plan->counts[0]);
    double host_ns = foresee_host(speeds, effort.ns,
                                  fmax(effort.ns / cores / 2, flow.spanned / host_bytes_per_ns));
    double units = gpu ? gpu->compute_units : ASSUMED_UNITS;
    double threads = count_device_threads(launch, gpu ? gpu : &schedule_default_limits, effort);
    /* What a short launch takes on the host is mostly the waking of threads. */
    double work_ns = fmin(host_ns * cores, fmax(effort.ns, host_ns * cores - cores * waiting_ns));
    bool stays = (launch->keeps || parcels_exist()) && speeds->homeless_runs < MOST_HOMELESS_RUNS;
    double busy_ns = fmax(flow.spanned / (units * unit_bytes_per_ns),
                          work_ns / fmin(units * worth_of_unit, threads * worth_of_thread));
    bool waits = !launch->keeps || launch->plan->reduction_count > 0;
    return (struct prospect){host_ns,
                             (waits ? busy_ns + launch_ns + waiting_ns : fmax(busy_ns, launch_ns)) +
                                 speeds->device_excess * effort.ns,
                             copying_ns + flow.copied / link_bytes_per_ns, stays};
}

bool speeds_know_host(const struct speeds *speeds)
{
    return speeds->host_runs >= 2;
}

void speeds_note_host(struct speeds *speeds, double estimated_ns, double ns)
{
    ns += speeds->open_ns;
    double estimate = speeds->open_estimate + estimated_ns;
    bool is_enough = ns >= least_run_ns;
    atomic_store_explicit(&speeds->open_ns, is_enough ? 0 : (float)ns, memory_order_relaxed);
    atomic_store_explicit(&speeds->open_estimate, is_enough ? 0 : (float)estimate,
                          memory_order_relaxed);
    if (!is_enough)
        return;
    double faded = speeds->host_runs ? speeds->host_time * exp2(ns / fading_ns) : INFINITY;
    speeds->host_time = (float)fmin(ns / estimate, faded);
    speeds->host_runs += !speeds_know_host(speeds);
}

bool speeds_want_device_time(const struct speeds *speeds)
{
    return speeds->device_runs < TIMED_DEVICE_RUNS;
}

/* The excess of one run counts only once another has confirmed it. */
void speeds_note_device(const struct launch *launch, double excess_ns)
{
    struct speeds *speeds = &launch->loop->speeds;
    float excess = (float)(fmax(excess_ns, 0) / launch->effort.ns);
    unsigned runs = ++speeds->device_runs;
    if (runs == TIMED_DEVICE_RUNS - 1)
        speeds->first_excess = excess;
    else if (runs == TIMED_DEVICE_RUNS)
        speeds->device_excess = fminf(speeds->first_excess, excess);
}
