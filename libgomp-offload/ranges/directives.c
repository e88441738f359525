/* The entry points of abi-data.h. Each evaluates its ranges, claims them, and acts on all of them
   together, since two clauses may name the same bytes. */
#include "libgomp-offload/thread.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/ranges/catalogue.h"
#include "libgomp-offload/ranges/keeping.h"
#include "libgomp-offload/ranges/request.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/host-run.h"
#include "libgomp-offload/residence/parcels.h"

#include <stdatomic.h>

static _Thread_local struct request *innermost_block;

/* A child cannot reach its parent's devices. In the runtime or a hold, it is a driver that forks.
 */
static void before_fork(void)
{
    if (!parcels_exist() || process_is_in_runtime() || residence_of_thread()->hold.is_active)
        return;
    PROCESS_VISIT;
    struct box everything = box_of_range(NULL, 0, UINT64_MAX);
    parcels_claim("fork", &everything, 1);
    hold_fetch("fork", &residence_of_thread()->holdings.kept);
    hold_release("fork");
}

/* The last handler to be added runs first, while the runtime's locks are still free. */
static void follow_forks(void)
{
    pthread_atfork(before_fork, NULL, NULL);
}

static void let_go(const char *place, const struct byte_set *bytes, const struct byte_set *results)
{
    struct byte_set dead = {0};
    byte_set_add(&dead, bytes);
    lifetimes_remove_living(&dead);
    if (dead.count)
        keeping_stop(place, &dead, results);
    byte_set_free(&dead);
}

static void move_onces(const struct request *request)
{
    struct byte_set lost = {0};
    for (unsigned i = 0; i < request->count; i++) {
        struct section *section = &request->sections[i];
        if (section->range->clause != ACCEL_ONCE)
            continue;
        struct byte_set bytes = {0};
        section_add_to(section, &bytes);
        lifetimes_move_once(section->range, &bytes, &lost);
        byte_set_free(&bytes);
    }
    if (lost.count == 0)
        return;
    struct box hull = box_of_range(NULL, byte_set_begin(&lost), byte_set_end(&lost));
    parcels_claim(request->directive->place, &hull, 1);
    let_go(request->directive->place, &lost, &lost);
    byte_set_free(&lost);
}

/* The lifetimes come first, since waiting for a range that `once` has lost ends the hold. */
static void start(struct request *request, bool is_block)
{
    static pthread_once_t follows_forks = PTHREAD_ONCE_INIT;
    pthread_once(&follows_forks, follow_forks);
    const char *place = request->directive->place;
    parcels_reserve(place, request->hulls, request->count);
    if (is_block)
        lifetimes_begin(&request->counted);
    else
        lifetimes_enter(&request->counted.bytes);
    keeping_start(place, &request->counted.bytes, &request->scratch);
    keeping_start(place, &request->once, &request->scratch);
    move_onces(request);
    for (unsigned i = 0; i < request->count; i++)
        catalogue_add(&request->sections[i]);
}

static void enter(struct request *request)
{
    start(request, false);
    request_give_back(request);
}

static void leave(struct request *request)
{
    parcels_claim(request->directive->place, request->hulls, request->count);
    for (unsigned i = 0; i < request->count; i++)
        if (!lifetimes_allow_exit(&request->sections[i].elements))
            request_complain(request, &request->sections[i],
                             "has not been entered, or not all of it; give 'exit' the range of an "
                             "earlier 'enter' or 'once'");
    lifetimes_exit(&request->counted.bytes);
    let_go(request->directive->place, &request->counted.bytes, &request->results);
    request_give_back(request);
}

static void begin_block(struct request *request)
{
    start(request, true);
    request->outer = innermost_block;
    innermost_block = request;
}

/* A graph's results are on the host when it ends, even in a range that stays. */
static void end_innermost_block(void)
{
    struct request *request = innermost_block;
    innermost_block = request->outer;
    parcels_claim(request->directive->place, request->hulls, request->count);
    lifetimes_end(&request->counted);
    let_go(request->directive->place, &request->counted.bytes, &request->results);
    keeping_owe_host(&request->once);
    request_give_back(request);
}

/* Any blocks inside it were left by longjmp. */
static void end_block(const struct accel_data *directive)
{
    struct request *ending = innermost_block;
    while (ending && ending->directive != directive)
        ending = ending->outer;
    for (const struct request *outer = ending ? ending->outer : innermost_block;
         innermost_block != outer;)
        end_innermost_block();
}

static void update(struct request *request)
{
    const char *place = request->directive->place;
    parcels_claim(place, request->hulls, request->count);
    for (unsigned i = 0; i < request->count; i++) {
        const struct section *section = &request->sections[i];
        if (section->range->clause == ACCEL_UPDATE_HOST) {
            keeping_update_host(place, &section->elements);
        } else {
            keeping_update_device(place, &section->tables);
            keeping_update_device(place, &section->elements);
        }
    }
    request_give_back(request);
}

/* Whatever it asks for, the host may do as it likes with data that no device has. */
static void refuse_newer_directive(void)
{
    static atomic_flag has_said = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_said))
        say("a data directive from a newer compiler is ignored; install the release of accel that "
            "compiled it");
    host_run_prepare_for_anything("a directive from a newer compiler", true);
}

/* `act` takes the request. With none, the directive's block ends. */
static void run(struct accel_data *directive, va_list *arguments, void (*act)(struct request *))
{
    if (this_thread.runs_chunks || process_lost_threads())
        return;
    PROCESS_VISIT;
    bool was_in_hold = residence_of_thread()->hold.is_active,
         is_known = directive->version <= ACCEL_ABI_VERSION;
    if (!is_known)
        refuse_newer_directive();
    else if (act)
        act(request_read(directive, arguments));
    else
        end_block(directive);
    if (!was_in_hold)
        hold_release(is_known ? directive->place : "");
}

#define DEFINE_ENTRY_POINT(name, act)                                                              \
    void name(struct accel_data *directive, ...)                                                   \
    {                                                                                              \
        va_list arguments;                                                                         \
        va_start(arguments, directive);                                                            \
        run(directive, &arguments, act);                                                           \
        va_end(arguments);                                                                         \
    }

DEFINE_ENTRY_POINT(accel_data_enter, enter)
DEFINE_ENTRY_POINT(accel_data_exit, leave)
DEFINE_ENTRY_POINT(accel_data_update, update)
DEFINE_ENTRY_POINT(accel_data_begin, begin_block)

void accel_data_end(struct accel_data *directive)
{
    run(directive, NULL, NULL);
}
