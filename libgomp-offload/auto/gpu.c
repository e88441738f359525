/* doc/devices.md states the same costs. */
#include "libgomp-offload/auto/gpu.h"

#include "libgomp-offload/auto/parts.h"
#include "libgomp-offload/footprint.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/support.h"

#include <stdlib.h>

/* The first includes shutting it down. */
static const double start_ns = 2.5e8, build_ns = 1e7;
/* A shorter launch says little of a GPU's speed. */
static const double least_timed_ns = 2e5;

static _Atomic bool has_searched;
static struct device *_Atomic gpu;

struct device *gpu_start(void)
{
    struct setback absence = {0};
    gpu = device_find(&(struct choice){.kind = CHOICE_GPU}, &absence);
    setback_clear(&absence);
    has_searched = true;
    return gpu;
}

static bool may_have_gpu(void)
{
    return (gpu || !has_searched) && !process_is_ending();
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

struct device *gpu_find_home(const struct launch *launch)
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

static struct prospect foresee(const struct launch *launch, const struct device *device)
{
    struct residence *residence = residence_of_thread();
    ledger_follow_rounds(&residence->ledger, residence->hold.rounds);
    return speeds_foresee(launch, device ? &device->description.limits : NULL);
}

static double cost_of_moving(const struct launch *launch)
{
    return (gpu ? 0 : start_ns) + (launch->loop->speeds.device_runs ? 0 : build_ns);
}

/* Earlier kernels must not count in its time. */
static struct device *send(struct launch *launch, struct device *device, double forecast_ns,
                           double host_ns)
{
    struct speeds *speeds = &launch->loop->speeds;
    launch->is_on_trial = speeds_want_device_time(speeds) && host_ns >= least_timed_ns;
    if (!launch->is_on_trial) {
        speeds->device_runs += !speeds->device_runs;
        return device;
    }
    hold_wait(launch->loop->place);
    launch->trial_deadline = now_ns() + (uint64_t)forecast_ns;
    return device;
}

/* Whether starting the GPU would rest on one time, which parts of this launch can check. */
static bool awaits_check(const struct launch *launch, double cost)
{
    return !gpu && parts_are_worthwhile(launch, cost) && parts_can_check(launch, cost);
}

/* The GPU that is found may be poorer than was assumed. */
static bool pays_to_move(struct launch *launch)
{
    launch->prospect = foresee(launch, gpu);
    const struct ledger *ledger = &residence_of_thread()->ledger;
    double cost = cost_of_moving(launch), saving = forecast_saving(ledger, &launch->prospect);
    /* An estimate, or an early time, is too rough to be multiplied by the rounds to come. */
    if (!speeds_know_host(&launch->loop->speeds) || !ledger_is_settled(ledger, cost, saving))
        saving = forecast_saving(&(struct ledger){0}, &launch->prospect);
    if (saving <= cost || awaits_check(launch, cost))
        return false;
    return gpu || (gpu_start() && pays_to_move(launch));
}

/* Leaving takes the data back and forth, and a forecast may be out by some times. */
static struct device *stay_at_home(struct launch *launch, struct device *home)
{
    struct prospect prospect = foresee(launch, home);
    launch->loop->speeds.homeless_runs = 0;
    if (prospect.kernel_ns > 2 * (prospect.host_ns + prospect.copy_ns))
        return NULL;
    return send(launch, home, prospect.kernel_ns, prospect.host_ns);
}

static struct device *choose(struct launch *launch)
{
    struct device *home = gpu_find_home(launch);
    if (home)
        return stay_at_home(launch, home);
    if (!may_have_gpu() || launch->race_entry.race || !pays_to_move(launch))
        return NULL;
    const struct prospect *prospect = &launch->prospect;
    launch->loop->speeds.homeless_runs += prospect->stays && launch->is_in_hold;
    return send(launch, gpu, prospect->kernel_ns + prospect->copy_ns, prospect->host_ns);
}

struct device *gpu_choose(struct launch *launch)
{
    struct device *device = choose(launch);
    launch->may_move_later =
        launch->prospect.host_ns > 0 &&
        (forecast_gain(&launch->prospect) > 0 || !speeds_know_host(&launch->loop->speeds));
    if (launch->race_entry.way == RACE_ALONE && (device || launch->may_move_later))
        race_want_shares(launch->loop->races, launch->effort.ns);
    return device;
}

void gpu_note_device_run(struct launch *launch)
{
    hold_wait(launch->loop->place);
    speeds_note_device(launch, (double)now_ns() - (double)launch->trial_deadline -
                                   (double)launch->costs.compile_ns);
}

/* ---- On the host ---- */

static bool pays_midway(const struct launch *launch)
{
    struct prospect prospect = foresee(launch, gpu);
    double share = 1 - (double)launch->done_count / (double)launch->plan->counts[0];
    return forecast_saving_midway(&residence_of_thread()->ledger, &prospect, share) >
           cost_of_moving(launch);
}

static struct device *run_in_parts(struct launch *launch)
{
    for (struct parts parts = {0}; launch->done_count < launch->plan->counts[0];
         parts_run_next(&parts, launch))
        if (may_have_gpu() && pays_midway(launch) &&
            parts_confirm(&parts, launch, cost_of_moving(launch)) &&
            (gpu || (gpu_start() && pays_midway(launch))))
            return gpu;
    return NULL;
}

void gpu_note_loss(const struct prospect *prospect, double host_ns, bool keeps)
{
    struct residence *residence = residence_of_thread();
    ledger_follow_rounds(&residence->ledger, residence->hold.rounds);
    ledger_add(&residence->ledger, prospect, host_ns);
    residence->hold.is_active |= keeps;
}

struct device *gpu_run_on_host_first(struct launch *launch)
{
    bool could_move = launch->prospect.host_ns > 0;
    uint64_t began = could_move ? now_ns() : 0;
    bool has_parts = could_move && parts_are_worthwhile(launch, cost_of_moving(launch));
    struct device *device = has_parts ? run_in_parts(launch) : NULL;
    if (launch->done_count == 0)
        parts_run_as_one(launch);
    if (could_move && !device)
        gpu_note_loss(&launch->prospect, (double)(now_ns() - began), launch->keeps);
    return device;
}
