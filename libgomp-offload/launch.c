/* The way of a launch: evaluate its plan, test independence, choose a device, run. Each step that
   cannot go on notes a setback and takes the next slower way: host threads, or the caller's own
   sequential loop. */
#include "libgomp-offload/launch.h"

#include "libgomp-offload/auto/automatic.h"
#include "libgomp-offload/auto/gpu.h"
#include "libgomp-offload/batch/batch.h"
#include "libgomp-offload/batch/sequence.h"
#include "libgomp-offload/checks.h"
#include "libgomp-offload/encore.h"
#include "libgomp-offload/graph/scope.h"
#include "libgomp-offload/host.h"
#include "libgomp-offload/libgomp.h"
#include "libgomp-offload/offload.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/ranges/shadow.h"
#include "libgomp-offload/recall.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/host-run.h"
#include "libgomp-offload/residence/sight.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/stack.h"
#include "libgomp-offload/sums.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/thread.h"
#include "libgomp-offload/trace/trace.h"
#include "libgomp-offload/verify.h"
#include "libgomp-offload/work.h"

#include <inttypes.h>
#include <stdlib.h>

static void tell(const struct launch *launch, const char *what)
{
    const struct setback *setback = &launch->setback;
    say("%s %s: %s%s%s", launch->loop->place, what, setback->cause, setback->remedy ? "; " : "",
        setback->remedy ? setback->remedy : "");
}

static _Noreturn void end_program(const struct launch *launch, const char *why)
{
    hold_release(launch->loop->place);
    process_claim_exit();
    tell(launch, why);
    exit(EXIT_FAILURE);
}

static void report_setback(const struct launch *launch, const char *consequence)
{
    if (!settings_get()->fallback && choice_is_binding(&launch->choice))
        end_program(launch, "cannot run on the device asked for, and ACCEL_FALLBACK is off");
    /* A broken device fails in many ways. */
    const struct setback *setback = &launch->setback;
    if (loop_is_news(launch->loop, setback->quotes_driver ? "the driver" : setback->cause))
        tell(launch, consequence);
}

static bool has_reach(struct launch *launch)
{
    struct plan *plan = launch->plan;
    if (!plan || plan->refusal || plan->host_cause)
        return false;
    if (!launch->is_surveyed && plan->counts[0] > 0)
        launch->is_surveyed = plan_find_rows(plan, launch->memory, SIZE_MAX);
    return (launch->is_surveyed || plan->counts[0] == 0) && !plan->refusal;
}

static void record(struct launch *launch, const char *device)
{
    const struct settings *settings = settings_get();
    const char *cause = launch->setback.cause;
    if (settings->debug)
        say("%s: is placed on %s, having asked for %s%s%s", launch->loop->place, device,
            choice_spellings[launch->choice.kind], cause ? ": " : "", cause ? cause : "");
    this_thread.last_device = device;
    profile_record(launch->loop, device, cause, &launch->costs);
    if (scope_is_drawn())
        scope_draw(launch->loop, device, has_reach(launch) ? launch->plan : NULL);
}

/* A plan holds if iterations are independent, or else if they leave alone what it has read. */
static void give_host_its_data(struct launch *launch)
{
    if (!hold_matters())
        return;
    bool is_known = has_reach(launch);
    struct reach reach = is_known ? reach_find(launch->plan) : (struct reach){0};
    if (is_known && (launch->facts.parallel_levels > 0 ||
                     (launch->is_in_hold && !reach_undermines_plan(&reach)))) {
        host_run_prepare(launch->loop->place, &reach);
        shadow_check(launch->loop, &reach);
    } else {
        host_run_prepare_for_anything(launch->loop->place, !launch->descriptor->air);
    }
    reach_free(&reach);
}

static enum accel_outcome run_inline(struct launch *launch)
{
    give_host_its_data(launch);
    record(launch, "seq");
    if (!profile_is_timed())
        return ACCEL_RUN_INLINE;
    profile_start_inline(launch->loop);
    return ACCEL_RUN_AND_REPORT;
}

static enum accel_outcome run_tiny(struct launch *launch)
{
    enum accel_outcome outcome = run_inline(launch);
    return automatic_start_inline(launch) ? ACCEL_RUN_AND_REPORT : outcome;
}

/* The launch has a setback. */
static enum accel_outcome fall_back_inline(struct launch *launch)
{
    report_setback(launch, "runs sequentially");
    return run_inline(launch);
}

/* Verifying looks even at what the loop is sure to overwrite. */
static void give_host_all_it_reaches(struct launch *launch)
{
    struct reach reach = reach_find(launch->plan);
    struct byte_set all = byte_set_without(&reach.writes, &reach.reads);
    byte_set_add(&all, &reach.reads);
    host_run_prepare(launch->loop->place, &(struct reach){all, reach.writes});
    shadow_check(launch->loop, &reach);
    byte_set_free(&all);
    reach_free(&reach);
}

static enum accel_outcome finish(struct launch *launch, const char *device)
{
    if (launch->verification) {
        give_host_all_it_reaches(launch);
        verify_compare(launch->verification, device);
        shadow_watch_results(launch->loop, launch->plan);
    }
    plan_yield(launch->plan, launch->slots);
    record(launch, device);
    return ACCEL_DONE;
}

/* If threads cannot run the loop, that takes the place of any setback on a device. */
static bool check_host(struct launch *launch)
{
    struct setback obstacle = {0};
    const char *refusal = launch->plan->threads_refusal;
    if ((!refusal || setback_note(&obstacle, NULL, "%s", refusal)) &&
        sums_check(launch->plan, &obstacle) &&
        work_check(launch->plan, host_thread_count(), &obstacle) &&
        host_has_room(launch->descriptor, launch->plan))
        return true;
    if (launch->setback.cause)
        report_setback(launch, "cannot run on its device");
    setback_clear(&launch->setback);
    launch->setback = obstacle;
    return setback_note(&launch->setback, "raise OMP_STACKSIZE and 'ulimit -s'",
                        "its local arrays need %" PRIu64
                        " KiB of each thread's stack, which is too small",
                        (stack_needed(launch->descriptor, launch->plan) + 1023) / 1024);
}

static void run_on_threads(struct launch *launch)
{
    launch->effort = effort_of_plan(launch->loop->effort, launch->plan);
    bool is_alone = launch->choice.kind == CHOICE_HOST && automatic_spares_threads(launch);
    launch->brief =
        host_run(launch->descriptor, launch->plan, launch->slots, launch->effort.ns, is_alone);
}

static const char *find_host_cause(const struct plan *plan)
{
    return !plan->host_cause && plan->has_atomics && omp_in_parallel()
               ? "a device's atomics would lose the updates of the rest of this OpenMP team"
               : plan->host_cause;
}

/* Null for host threads. */
static struct device *choose_device(struct launch *launch)
{
    const char *host_cause = find_host_cause(launch->plan);
    if (launch->choice.kind == CHOICE_AUTO)
        return host_cause || launch->plan->counts[0] == 0 ? NULL : gpu_choose(launch);
    if (launch->choice.kind == CHOICE_HOST)
        return NULL;
    if (host_cause) {
        setback_note(&launch->setback, NULL, "%s", host_cause);
        return NULL;
    }
    if (!process_is_ending())
        return device_find(&launch->choice, &launch->setback);
    setback_note(&launch->setback, "run it before exit is called",
                 "devices shut down as the program ends");
    return NULL;
}

/* Some batches are done, so the caller's own loop would come too late. */
static enum accel_outcome finish_on_host(struct launch *launch, bool in_order)
{
    struct plan *whole = launch->plan;
    struct tile rest = tile_after(whole, launch->done_count);
    launch->plan = part_new(whole, &rest);
    in_order = in_order || !check_host(launch);
    if (launch->setback.cause)
        report_setback(launch, "finishes on the host");
    give_host_its_data(launch);
    if (in_order)
        sequence_run_on_host(launch->descriptor, launch->plan, launch->slots);
    else
        run_on_threads(launch);
    part_free(launch->plan);
    launch->plan = whole;
    return finish(launch, "host");
}

static enum accel_outcome conclude(struct launch *launch, const struct device *device,
                                   enum offload_outcome outcome);

/* Returns a GPU for the iterations that are left, or null. */
static struct device *start_on_threads(struct launch *launch)
{
    if (launch->choice.kind == CHOICE_AUTO && !launch->has_tried_device)
        return gpu_run_on_host_first(launch);
    run_on_threads(launch);
    return NULL;
}

static enum accel_outcome run_on_host(struct launch *launch)
{
    if (!check_host(launch))
        return fall_back_inline(launch);
    if (launch->setback.cause)
        report_setback(launch, "runs on host threads");
    give_host_its_data(launch);
    uint64_t began = profile_is_timed() ? now_ns() : 0;
    struct device *gpu = launch->plan->counts[0] > 0 ? start_on_threads(launch) : NULL;
    trace_on_thread((struct span){SPAN_HOST_RUN, launch->loop->name, launch->loop->place, "host",
                                  .began = began});
    if (gpu)
        return conclude(launch, gpu, batch_run(launch, gpu));
    launch->costs.kernel_ns = began && launch->plan->counts[0] > 0 ? now_ns() - began : 0;
    automatic_note_host_run(launch);
    finish(launch, "host");
    encore_offer(launch);
    return ACCEL_DONE;
}

static enum accel_outcome conclude(struct launch *launch, const struct device *device,
                                   enum offload_outcome outcome)
{
    if (outcome == OFFLOAD_DONE && launch->is_on_trial)
        gpu_note_device_run(launch);
    if (outcome == OFFLOAD_DONE)
        return finish(launch, device->name);
    launch->has_tried_device = true;
    if (launch->choice.kind == CHOICE_AUTO && !launch->setback.is_fault)
        setback_clear(&launch->setback);
    if (launch->done_count > 0)
        return finish_on_host(launch, outcome == OFFLOAD_FAILED);
    return outcome == OFFLOAD_FAILED ? run_inline(launch) : run_on_host(launch);
}

/* `preparation` is null if making it met a setback. */
static enum accel_outcome run_on_device(struct launch *launch, struct preparation *preparation)
{
    if (!preparation)
        return conclude(launch, NULL, OFFLOAD_NOT_RUN);
    enum offload_outcome outcome = offload_run(launch, preparation);
    if (launch->setback.lacks_room)
        outcome = batch_run(launch, preparation->device);
    return conclude(launch, preparation->device, outcome);
}

static bool is_worth_recalling(const struct launch *launch)
{
    return launch->keeps && launch->is_in_hold && launch->epoch == sight_epoch() &&
           !settings_get()->verify && !launch->is_on_trial;
}

static enum accel_outcome run_in_parallel(struct launch *launch)
{
    struct device *device = choose_device(launch);
    if (!device)
        return run_on_host(launch);
    if (launch->plan->counts[0] == 0)
        return finish(launch, device->name);
    if (batch_is_advised(launch, device))
        return conclude(launch, device, batch_run(launch, device));
    struct preparation *preparation = offload_prepare(launch, device);
    launch->is_recalled = preparation && is_worth_recalling(launch);
    if (launch->is_recalled)
        recall_keep(launch, preparation);
    enum accel_outcome outcome = run_on_device(launch, preparation);
    if (preparation && !launch->is_recalled)
        offload_discard(preparation);
    return outcome;
}

static enum accel_outcome run_verified(struct launch *launch)
{
    give_host_all_it_reaches(launch);
    launch->verification = verify_start(launch);
    enum accel_outcome outcome = run_in_parallel(launch);
    if (launch->verification)
        verify_free(launch->verification);
    return outcome;
}

static enum accel_outcome follow_plan(struct launch *launch)
{
    const struct plan *plan = launch->plan;
    if (!check_plan(launch))
        return fall_back_inline(launch);
    if (launch->choice.kind == CHOICE_AUTO && automatic_is_tiny(launch))
        return run_tiny(launch);
    if (!check_surveys(launch))
        return launch->setback.cause ? fall_back_inline(launch) : run_inline(launch);
    if (!check_rounding(launch) || (plan->counts[0] > 0 && !check_independence(launch)))
        return fall_back_inline(launch);
    /* Now it is known which accumulators need copies. */
    if (launch->choice.kind == CHOICE_AUTO && plan->accumulator_count &&
        automatic_sums_cost_more(launch))
        return run_inline(launch);
    return settings_get()->verify && plan->counts[0] > 0 ? run_verified(launch)
                                                         : run_in_parallel(launch);
}

static enum accel_outcome run_with_plan(struct launch *launch,
                                        enum accel_outcome (*follow)(struct launch *launch))
{
    struct loop *loop = launch->loop;
    if (!loop_parse(loop, launch->descriptor, launch->slots)) {
        setback_note(&launch->setback, loop->failure.remedy, "%s", loop->failure.cause);
        return fall_back_inline(launch);
    }
    launch->plan = loop_take_plan(loop);
    launch->memory = sight_begin(loop->place, launch->keeps);
    launch->epoch = sight_epoch();
    plan_evaluate(launch->plan, launch->slots, launch->memory);
    enum accel_outcome outcome = follow(launch);
    if (launch->is_recalled)
        recall_return();
    else
        loop_give_back_plan(loop, launch->plan);
    return outcome;
}

static enum accel_outcome run_again(struct launch *launch, struct preparation *preparation)
{
    enum accel_outcome outcome =
        check_rounding(launch) ? run_on_device(launch, preparation) : fall_back_inline(launch);
    recall_return();
    return outcome;
}

/* A cause that is known without a plan is no news, unless a device was asked for. */
static enum accel_outcome decline(struct launch *launch, const char *cause, const char *remedy)
{
    if (!choice_is_binding(&launch->choice))
        return run_inline(launch);
    setback_note(&launch->setback, remedy, "%s", cause);
    return fall_back_inline(launch);
}

enum accel_outcome launch_run(struct launch *launch, bool enabled)
{
    const struct accel_loop *descriptor = launch->descriptor;
    if (!enabled && choice_is_binding(&launch->choice))
        setback_note(&launch->setback, NULL, "its 'if' clause is false");
    if (!enabled || launch->choice.kind == CHOICE_SEQ)
        return descriptor->air && (launch->is_in_hold || scope_is_drawn())
                   ? run_with_plan(launch, run_inline)
                   : run_inline(launch);
    if (!descriptor->air)
        return decline(launch, descriptor->refusal, "see the compiler's warning");
    if (process_lost_threads())
        return decline(launch, "devices and threads do not survive fork",
                       "fork before any start, or call exec");
    struct preparation *preparation = launch->is_in_hold ? recall_find(launch) : NULL;
    return preparation ? run_again(launch, preparation) : run_with_plan(launch, follow_plan);
}
