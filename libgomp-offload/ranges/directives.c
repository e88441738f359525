/* The entry points of abi-data.h. Each evaluates its ranges, claims them, and acts on all of them
   together, since two clauses may name the same bytes. */
#include "libgomp-offload/host.h"
#include "libgomp-offload/process.h"
#include "libgomp-offload/ranges/catalogue.h"
#include "libgomp-offload/ranges/keeping.h"
#include "libgomp-offload/ranges/lifetimes.h"
#include "libgomp-offload/ranges/section.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/host-run.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/support.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

/* One execution of a directive. */
struct request {
    struct accel_data *directive;
    unsigned count;
    struct section *sections;
    struct box *hulls;
    struct byte_set counted, once; /* which together are all of its bytes */
    struct byte_set results;       /* what devices write of these is not to be discarded */
    struct request *outer;         /* the thread's enclosing block */
};

static _Thread_local struct request *innermost_block;

static void complain(struct accel_data *directive, const struct accel_range *range,
                     const char *problem)
{
    if (!__atomic_exchange_n(&directive->state, directive, __ATOMIC_RELAXED))
        say("%s: the range of '%s' %s", directive->place, range->name, problem);
}

static void add_section(struct byte_set *set, const struct section *section)
{
    byte_set_add(set, &section->elements);
    if (section->tables.count)
        byte_set_add(set, &section->tables);
}

static void classify(struct request *request, const struct section *section)
{
    enum accel_clause clause = section->range->clause;
    add_section(clause == ACCEL_ONCE ? &request->once : &request->counted, section);
    if (clause == ACCEL_OUT || clause == ACCEL_INOUT)
        add_section(&request->results, section);
    else if (section->tables.count)
        byte_set_add(&request->results, &section->tables);
}

/* Its arrays lie in the same block of memory. */
static struct request *new_request(struct accel_data *directive)
{
    size_t count = directive->range_count, dimension_count = 0;
    for (size_t i = 0; i < count; i++)
        dimension_count += directive->ranges[i].dimension_count;
    struct request *request =
        new_zeroed(1, sizeof *request + count * (sizeof(struct section) + sizeof(struct box)) +
                          dimension_count * sizeof(struct dimension));
    *request = (struct request){directive, count, .sections = (struct section *)(request + 1)};
    request->hulls = (struct box *)(request->sections + count);
    struct dimension *dimensions = (struct dimension *)(request->hulls + count);
    for (size_t i = 0; i < count; dimensions += directive->ranges[i++].dimension_count)
        request->sections[i] = (struct section){&directive->ranges[i], .dimensions = dimensions};
    return request;
}

static struct request *read_request(struct accel_data *directive, va_list *arguments)
{
    struct request *request = new_request(directive);
    for (unsigned i = 0; i < request->count; i++) {
        struct section *section = &request->sections[i];
        const char *problem = section_read(section, arguments, directive->place);
        if (problem)
            complain(directive, section->range, problem);
        request->hulls[i] = section_hull(section);
        classify(request, section);
    }
    return request;
}

static void free_request(struct request *request)
{
    for (unsigned i = 0; i < request->count; i++)
        section_free(&request->sections[i]);
    byte_set_free(&request->counted);
    byte_set_free(&request->once);
    byte_set_free(&request->results);
    free(request);
}

/* A child cannot reach its parent's devices. In a hold, it is a driver that forks. */
static void before_fork(void)
{
    if (!parcels_exist() || accel_hold()->is_active)
        return;
    int saved_errno = errno;
    struct box everything = box_of_range(NULL, 0, UINT64_MAX);
    parcels_claim("fork", &everything, 1);
    hold_fetch("fork", &residence_of_thread()->holdings.kept);
    hold_release("fork");
    errno = saved_errno;
}

/* The last handler to be added runs first, while the runtime's locks are still free. */
static void follow_forks(void)
{
    pthread_atfork(before_fork, NULL, NULL);
}

static struct byte_set find_scratch(const struct request *request)
{
    struct byte_set scratch = {0};
    const struct section *end = request->sections + request->count;
    for (const struct section *section = request->sections; section < end; section++)
        if (section->range->clause == ACCEL_SCRATCH)
            byte_set_add(&scratch, &section->elements);
    for (const struct section *section = request->sections; scratch.count && section < end;
         section++)
        if (section->range->clause != ACCEL_SCRATCH)
            byte_set_remove(&scratch, &section->elements);
    return scratch;
}

/* Takes the bytes. */
static void let_go(const char *place, struct byte_set *bytes, const struct byte_set *results)
{
    lifetimes_remove_living(bytes);
    if (bytes->count)
        keeping_stop(place, bytes, results);
    byte_set_free(bytes);
}

static void move_onces(const struct request *request)
{
    struct byte_set lost = {0};
    for (unsigned i = 0; i < request->count; i++) {
        struct section *section = &request->sections[i];
        if (section->range->clause != ACCEL_ONCE)
            continue;
        struct byte_set bytes = {0};
        add_section(&bytes, section);
        lifetimes_move_once(section->range, &bytes, &lost);
        byte_set_free(&bytes);
    }
    if (lost.count == 0)
        return;
    struct box hull = box_of_range(NULL, byte_set_begin(&lost), byte_set_end(&lost));
    parcels_claim(request->directive->place, &hull, 1);
    let_go(request->directive->place, &lost, &lost);
}

static void start(const struct request *request, enum lifetime lifetime)
{
    static pthread_once_t follows_forks = PTHREAD_ONCE_INIT;
    pthread_once(&follows_forks, follow_forks);
    struct byte_set scratch = find_scratch(request);
    parcels_reserve(request->directive->place, request->hulls, request->count);
    lifetimes_add(lifetime, &request->counted);
    keeping_start(request->directive->place, &request->counted, &scratch);
    keeping_start(request->directive->place, &request->once, &scratch);
    move_onces(request);
    for (unsigned i = 0; i < request->count; i++)
        catalogue_add(&request->sections[i]);
    byte_set_free(&scratch);
}

static void check_exit(const struct request *request)
{
    for (unsigned i = 0; i < request->count; i++)
        if (!lifetimes_allow_exit(&request->sections[i].elements))
            complain(request->directive, request->sections[i].range,
                     "has not been entered, or not all of it; give 'exit' the range of an earlier "
                     "'enter' or 'once'");
}

/* A graph's results are on the host when it ends, even in a range that stays. */
static void stop(struct request *request, enum lifetime lifetime)
{
    parcels_claim(request->directive->place, request->hulls, request->count);
    if (lifetime == LIFETIME_ENTER)
        check_exit(request);
    lifetimes_end(lifetime, &request->counted);
    let_go(request->directive->place, &request->counted, &request->results);
    keeping_owe_host(&request->once);
    free_request(request);
}

static void enter(struct request *request)
{
    start(request, LIFETIME_ENTER);
    free_request(request);
}

static void leave(struct request *request)
{
    stop(request, LIFETIME_ENTER);
}

static void begin_block(struct request *request)
{
    start(request, LIFETIME_BLOCK);
    request->outer = innermost_block;
    innermost_block = request;
}

/* Any blocks inside it were left by longjmp. */
static void end_block(const struct accel_data *directive)
{
    struct request *ending = innermost_block;
    while (ending && ending->directive != directive)
        ending = ending->outer;
    for (bool is_open = ending; is_open;) {
        struct request *request = innermost_block;
        innermost_block = request->outer;
        is_open = request != ending;
        stop(request, LIFETIME_BLOCK);
    }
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
    free_request(request);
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
    if (host_is_in_chunk() || process_lost_threads())
        return;
    int saved_errno = errno;
    bool was_in_hold = accel_hold()->is_active, is_known = directive->version <= ACCEL_ABI_VERSION;
    if (!is_known)
        refuse_newer_directive();
    else if (act)
        act(read_request(directive, arguments));
    else
        end_block(directive);
    if (!was_in_hold)
        hold_release(is_known ? directive->place : "");
    errno = saved_errno;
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
