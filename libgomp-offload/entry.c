/* The entry points of abi.h. They find the loop and the device that is asked for. */
#include "libgomp-offload/auto/automatic.h"
#include "libgomp-offload/encore.h"
#include "libgomp-offload/graph/scope.h"
#include "libgomp-offload/launch.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/host-run.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/thread.h"

#include <stdatomic.h>
#include <stdlib.h>

static const char update_runtime[] = "install the release of accel that compiled it";

static _Noreturn void end_program(void)
{
    process_claim_exit();
    exit(EXIT_FAILURE);
}

/* ACCEL_DEVICE overrides the clause. */
static void read_choice(struct launch *launch, const char *clause)
{
    struct loop *loop = launch->loop;
    if (loop->has_rule) {
        launch->choice = loop->rule;
        return;
    }
    enum choice_outcome outcome = choice_find(clause, loop->name, &launch->choice);
    if (outcome == CHOICE_NONE) {
        choice_find(this_thread.device_clause, loop->name, &launch->choice);
    } else if (outcome == CHOICE_MALFORMED) {
        if (loop_is_news(loop, clause))
            say("%s: device(\"%s\") is not understood; %s", loop->place, clause, choice_syntax);
        if (!settings_get()->fallback)
            end_program();
    }
}

/* Nothing but the version can be read, not even the loop's name. */
static enum accel_outcome refuse_newer_loop(void)
{
    static atomic_flag has_said = ATOMIC_FLAG_INIT;
    struct choice choice = {0};
    choice_find(settings_get()->device_rules, "", &choice);
    if (choice.kind != CHOICE_SEQ && !atomic_flag_test_and_set(&has_said))
        say("a loop from a newer compiler can only run sequentially; %s", update_runtime);
    if (!settings_get()->fallback && choice_is_binding(&choice))
        end_program();
    if (hold_matters())
        host_run_prepare_for_anything("a loop from a newer compiler", false);
    return ACCEL_RUN_INLINE;
}

static bool is_ordinary(const struct thread_state *thread, const char *clause)
{
    return !clause && !thread->innermost_scope && !thread->device_clause[0];
}

/* A loop that runs inline has its memory made ready just once. So while it lasts, launches within
   it must leave no kept data on a device. */
static enum accel_outcome follow_nesting(const struct launch *launch, enum accel_outcome outcome,
                                         uintptr_t caller)
{
    if (scope_is_abandoned(this_thread.inline_caller, caller))
        this_thread.inline_depth = 0;
    if (outcome != ACCEL_DONE && launch->descriptor->air) {
        if (this_thread.inline_depth++ == 0)
            this_thread.inline_caller = caller;
        return ACCEL_RUN_AND_REPORT;
    }
    bool has_kept = parcels_exist() || this_thread.residence.holdings.kept.count > 0;
    if (outcome == ACCEL_DONE && has_kept && this_thread.inline_depth > 0)
        host_run_prepare_for_anything(launch->loop->place, true);
    return outcome;
}

/* Inlined, its large frame would burden the launches that skip it. */
__attribute__((noinline)) static enum accel_outcome launch_loop(struct accel_loop *descriptor,
                                                                uint64_t *slots, bool enabled,
                                                                const char *clause, bool keeps,
                                                                uintptr_t caller)
{
    PROCESS_VISIT;
    const struct settings *settings = settings_get();
    if (settings->has_bad_value && !settings->fallback)
        end_program();
    if (descriptor->version > ACCEL_ABI_VERSION)
        return refuse_newer_loop();
    struct launch launch = {.descriptor = descriptor,
                            .loop = scope_find_loop(descriptor, caller),
                            .slots = slots,
                            .keeps = keeps,
                            .is_in_hold = hold_matters(),
                            .is_ordinary = is_ordinary(&this_thread, clause)};
    read_choice(&launch, scope_find_clause(launch.loop, clause));
    enum accel_outcome outcome = follow_nesting(&launch, launch_run(&launch, enabled), caller);
    this_thread.residence.is_flushed = false;
    this_thread.residence.pieces = (struct piece_counts){0};
    setback_clear(&launch.setback);
    if (!keeps)
        hold_release(launch.loop->place);
    return outcome;
}

static struct loop *find_record(const struct accel_loop *descriptor)
{
    return descriptor->version > ACCEL_ABI_VERSION
               ? NULL
               : __atomic_load_n(&descriptor->state, __ATOMIC_ACQUIRE);
}

/* Whether no device has data that a launch might need. */
static bool is_unheld(const struct thread_state *thread, bool keeps)
{
    return thread->residence.hold.is_active ? keeps && !hold_matters() : !parcels_exist();
}

/* Evaluating a plan takes as long as a thousand simple iterations, so a small loop goes without. */
static bool skips_plan(struct loop *loop, const uint64_t *slots)
{
    return loop->may_skip_plans &&
           race_pass(loop->races, effort_of_slots(loop->effort, slots), RACE_INLINE, RACE_INLINE);
}

/* The shortcuts go without a visit, so their arithmetic must not trap. */
__attribute__((noinline)) static int launch_briefly(struct accel_loop *loop, uint64_t *slots,
                                                    int enabled, const char *device, int keeps,
                                                    uintptr_t caller)
{
    /* Otherwise GCC finds the address anew for each use. */
    struct thread_state *volatile thread = &this_thread;
    struct loop *known =
        enabled && is_ordinary(thread, device) && is_unheld(thread, keeps) && !process_find_traps()
            ? find_record(loop)
            : NULL;
    if (known && skips_plan(known, slots)) {
        thread->last_device = "seq";
        return ACCEL_RUN_INLINE;
    }
    if (known && known->encores && encore_run(known, slots, keeps)) {
        thread->last_device = "host";
        return ACCEL_DONE;
    }
    return launch_loop(loop, slots, enabled, device, keeps, caller);
}

static bool is_known_to_be_tiny(const struct loop *loop, const uint64_t *slots)
{
    return loop && loop->may_skip_plans && effort_recall(loop->effort, slots) < RACE_LEAST_NS;
}

/* Beside the smallest loops each call and branch shows, so this answers them with no call. */
int accel_launch(struct accel_loop *loop, uint64_t *slots, int enabled, const char *device,
                 int keeps, struct accel_hold *hold)
{
    struct thread_state *thread = (struct thread_state *)hold;
    if (thread->runs_chunks)
        return ACCEL_RUN_INLINE;
    if (!enabled || !is_ordinary(thread, device) || hold->is_active || all_parcels ||
        !is_known_to_be_tiny(find_record(loop), slots))
        return launch_briefly(loop, slots, enabled, device, keeps, SCOPE_CALLER);
    thread->last_device = "seq";
    return ACCEL_RUN_INLINE;
}

void accel_inline_done(struct accel_loop *loop)
{
    PROCESS_VISIT;
    struct loop *record = scope_find_loop(loop, SCOPE_CALLER);
    this_thread.inline_depth -= loop->air && this_thread.inline_depth > 0;
    automatic_stop_inline(record);
    profile_stop_inline(record);
}
