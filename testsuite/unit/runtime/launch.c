/* Whole launches of a loop written in AIR: for (i = 0; i < n; i++) sum += y[i] += x[i]. */
#include "libgomp-offload/abi-data.h"
#include "libgomp-offload/device.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/support.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <errno.h>
#include <fenv.h>
#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char air[] =
    "air 1\n"
    "function \"add\" {\n"
    "b0:\n"
    "  %x: ptr = param #0 \"x\"\n"
    "  %y: ptr = param #1 \"y\"\n"
    "  %n: i64 = param #2 \"n\"\n"
    "  %first: i32 = param #3 \"sum\"\n"
    "  %last: i64 = sub %n, i64 1\n"
    "  %end: i64 = mul %n, i64 4\n"
    "  level %n\n"
    "  array %x, i64 1 \"x\"\n"
    "  touch i1 1, i64 0, i64 0, %end, i64 0, i64 4, i64 0, %last #4 exact\n"
    "  array %y, i64 1 \"y\"\n"
    "  touch i1 1, i64 0, i64 0, %end, i64 0, i64 4, i64 0, %last #4 exact\n"
    "  touch i1 1, i64 0, i64 0, %end, i64 0, i64 4, i64 0, %last #4 writes exact\n"
    "  counter i64 0, i64 1 #4\n"
    "  %loop = loop %n, %first level {\n"
    "  b1(%i: i64, %sum: i32):\n"
    "    %at: i64 = mul %i, i64 4\n"
    "    %a: i32 = load %x, %at #4\n"
    "    %b: i32 = load %y, %at #4\n"
    "    %c: i32 = add %a, %b\n"
    "    store %y, %at, %c #4\n"
    "    %more: i32 = add %sum, %c\n"
    "    next %more\n"
    "  }\n"
    "  %total: i32 = result %loop\n"
    "  reduce %total, i32 0 #3 \"sum\"\n"
    "  yield %n #4 \"i\"\n"
    "  return\n"
    "}\n";

enum { X, Y, COUNT, SUM, COUNTER, SLOT_COUNT, N = 1001, LARGE = 100000 };

static _Atomic unsigned chunks_run, chunks_rounding_up;

static void chunk(uint64_t *slots, uint64_t count)
{
    const uint32_t *x = (uint32_t *)(uintptr_t)slots[X];
    uint32_t *y = (uint32_t *)(uintptr_t)slots[Y];
    for (uint64_t i = slots[COUNTER]; i < slots[COUNTER] + count; i++)
        slots[SUM] = (uint32_t)slots[SUM] + (y[i] += x[i]);
    chunks_run++;
    chunks_rounding_up += fegetround() == FE_UPWARD;
}

static struct accel_loop loop = {
    ACCEL_ABI_VERSION, 12, "caf\xe9 \"1\".c", "add", air, .chunk = chunk, .slot_count = SLOT_COUNT};

/* Launches with y `distance` elements after x, and checks the results unless it was left to us. */
static int launch(uint64_t count, uint64_t distance, const char *clause)
{
    uint32_t *x = new_zeroed(count + distance, sizeof *x), sum = 5, wrong = 0;
    for (uint32_t i = 0; i < count + distance; i++)
        x[i] = i;
    uint64_t slots[SLOT_COUNT] = {(uintptr_t)x, (uintptr_t)(x + distance), count, sum};
    errno = EDOM;
    int outcome = accel_launch(&loop, slots, 1, clause, 0, &accel_hold);
    if (outcome == ACCEL_RUN_AND_REPORT) {
        accel_inline_done(&loop);
        outcome = ACCEL_RUN_INLINE;
    }
    wrong += errno != EDOM;
    for (uint32_t i = 0; i < count; i++) {
        wrong += x[distance + i] != distance + i + (outcome == ACCEL_DONE ? i : 0);
        sum += outcome == ACCEL_DONE ? x[distance + i] : 0;
    }
    wrong += (uint32_t)slots[SUM] != sum || slots[COUNTER] != (outcome == ACCEL_DONE ? count : 0);
    free(x);
    return wrong ? -1 : outcome;
}

static void start(const char *device)
{
    count_in_errors("accel:");
    setenv("ACCEL_DEVICE", device, 1);
    setenv("ACCEL_CACHE_DIR", scratch_path("cache"), 1);
    unsetenv("ACCEL_FALLBACK");
}

/* The exit status of a child that does `work`. */
static int status_of(bool (*work)(void))
{
    fflush(NULL);
    if (fork() == 0)
        exit(work() ? 0 : 2);
    int status;
    return wait(&status) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static bool launch_apart(void)
{
    return launch(N, N + 3, NULL) == ACCEL_DONE;
}

static bool launch_is_left_inline(void)
{
    return launch(N, N, NULL) == ACCEL_RUN_INLINE;
}

UNIT_TEST(runs_on_a_device_and_leaves_signals_alone)
{
    stack_t stack_before, stack_after;
    start(fixture_device());
    signal(SIGFPE, SIG_DFL);
    signal(SIGSEGV, SIG_DFL);
    sigaltstack(NULL, &stack_before);
    CU_ASSERT(launch_apart());
    CU_ASSERT(sigaltstack(NULL, &stack_after) == 0 && stack_after.ss_sp == stack_before.ss_sp);
    CU_ASSERT_EQUAL(launch(N, 0, NULL), ACCEL_DONE);
    CU_ASSERT_EQUAL(launch(0, 0, NULL), ACCEL_DONE);
    CU_ASSERT(chunks_run == 0 && count_in_errors("accel:") == 0);
    CU_ASSERT(signal(SIGFPE, SIG_DFL) == SIG_DFL && signal(SIGSEGV, SIG_DFL) == SIG_DFL);
}

UNIT_TEST(auto_runs_tiny_loops_inline_and_others_on_threads)
{
    start("");
    CU_ASSERT_EQUAL(launch(N, N, NULL), ACCEL_RUN_INLINE);
    CU_ASSERT_EQUAL(launch(LARGE, LARGE, NULL), ACCEL_DONE);
    CU_ASSERT(chunks_run > 0 && count_in_errors("accel:") == 0);
}

UNIT_TEST(host_threads_round_as_the_caller_does)
{
    start("host");
    fesetround(FE_UPWARD);
    CU_ASSERT(launch_apart() && chunks_rounding_up == chunks_run);
    fesetround(FE_TONEAREST);
    chunks_rounding_up = 0;
    CU_ASSERT(launch_apart() && chunks_rounding_up == 0);
}

UNIT_TEST(the_clause_counts_unless_the_environment_names_the_loop)
{
    start("other=seq");
    CU_ASSERT_EQUAL(launch(N, N, "host"), ACCEL_DONE);
    CU_ASSERT_EQUAL(launch(N, N, "hots"), ACCEL_RUN_INLINE);
    CU_ASSERT_EQUAL(count_in_errors("device(\"hots\") is not understood"), 1);
    loop.name = "other";
    loop.state = NULL;
    CU_ASSERT_EQUAL(launch(N, N, "host"), ACCEL_RUN_INLINE);
}

UNIT_TEST(an_overlap_is_reported_once)
{
    start("host");
    CU_ASSERT_EQUAL(launch(N, 1, NULL), ACCEL_RUN_INLINE);
    CU_ASSERT_EQUAL(launch(N, 2, NULL), ACCEL_RUN_INLINE);
    CU_ASSERT_EQUAL(count_in_errors(".c:12: loop 'add' runs sequentially: 'y' overlaps 'x'"), 1);
}

UNIT_TEST(a_missing_device_falls_back_or_ends_the_program)
{
    start("opencl:99");
    CU_ASSERT_EQUAL(status_of(launch_apart), 0);
    CU_ASSERT_EQUAL(count_in_errors("runs on host threads: there is no device 'opencl:99'"), 1);
    setenv("ACCEL_FALLBACK", "off", 1);
    CU_ASSERT_EQUAL(status_of(launch_apart), 1);
    setenv("ACCEL_DEVICE", "nonsense", 1);
    CU_ASSERT_EQUAL(status_of(launch_is_left_inline), 1);
}

UNIT_TEST(newer_objects_run_inline)
{
    start("host");
    loop.air = "air 99\n";
    CU_ASSERT(launch_is_left_inline());
    loop.version++;
    CU_ASSERT(launch_is_left_inline() && launch_is_left_inline());
    CU_ASSERT_EQUAL(count_in_errors("install the release of accel that compiled it"), 2);
}

UNIT_TEST(a_forked_child_leaves_dead_threads_alone)
{
    start(fixture_device());
    CU_ASSERT(launch_apart());
    CU_ASSERT_EQUAL(status_of(launch_is_left_inline), 0);
    CU_ASSERT_EQUAL(count_in_errors("do not survive fork"), 1);
}

static const struct driver *real_driver;
static pthread_barrier_t meeting;

static void *keep_a_range_busy(void *kept)
{
    static struct accel_range range = {"kept", ACCEL_SCRATCH, .dimension_count = 1};
    static struct accel_data directive = {ACCEL_ABI_VERSION, 1, "kept.c:1", .ranges = &range};
    struct box box = box_of_range(NULL, (uintptr_t)kept, (uintptr_t)kept + N);
    accel_data_enter(&directive, kept, 0LL, (long long)N, 1LL);
    parcels_claim(directive.place, &box, 1);
    pthread_barrier_wait(&meeting);
    pthread_barrier_wait(&meeting);
    accel_hold_release(directive.place);
    return NULL;
}

static bool do_nothing(void)
{
    _exit(0);
}

static struct driver_kernel *build_with_a_tool(struct driver_device *device,
                                               const struct driver_code *code, unsigned *size)
{
    static char kept[N];
    pthread_t thread;
    pthread_create(&thread, NULL, keep_a_range_busy, kept);
    pthread_barrier_wait(&meeting);
    CU_ASSERT_EQUAL(status_of(do_nothing), 0);
    pthread_barrier_wait(&meeting);
    pthread_join(thread, NULL);
    return real_driver->build(device, code, size);
}

UNIT_TEST(a_driver_that_forks_waits_for_no_kept_range)
{
    static struct driver forking;
    start(fixture_device());
    pthread_barrier_init(&meeting, NULL, 2);
    real_driver = fixture_back_end()->driver;
    forking = *real_driver;
    forking.build = build_with_a_tool;
    fixture_back_end()->driver = &forking;
    CU_ASSERT(launch_apart());
}

static void *launch_often(void *failures)
{
    for (unsigned i = 0; i < 50; i++)
        *(_Atomic unsigned *)failures += launch(N + i, 2 * N, NULL) != ACCEL_DONE;
    return NULL;
}

UNIT_TEST(threads_launch_at_once)
{
    start(fixture_device());
    pthread_t threads[4];
    _Atomic unsigned failures = 0;
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, launch_often, &failures);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    CU_ASSERT(failures == 0 && chunks_run == 0);
}

UNIT_TEST(a_second_process_uses_the_cache)
{
    start(fixture_device());
    setenv("ACCEL_DEBUG", "1", 1);
    CU_ASSERT(status_of(launch_apart) == 0 && status_of(launch_apart) == 0);
    CU_ASSERT_EQUAL(count_in_errors("builds a kernel"), 1);
    CU_ASSERT_EQUAL(count_in_errors("loads a kernel"), 1);
    CU_ASSERT_EQUAL(count_in_errors("copies 'y' to the host, 4004 bytes"), 2);
}

static bool launch_in_three_ways(void)
{
    return launch_apart() && launch(0, 0, NULL) == ACCEL_DONE &&
           launch(N, 1, NULL) == ACCEL_RUN_INLINE;
}

UNIT_TEST(the_profile_has_an_entry_for_each_device)
{
    start(fixture_device());
    setenv("ACCEL_PROFILE", scratch_path("profile.json"), 1);
    CU_ASSERT_EQUAL(status_of(launch_in_three_ways), 0);
    unsetenv("ACCEL_PROFILE");
    int uploaded, launches;
    const char *file, *first, *second, *cause;
    CU_ASSERT_FATAL(json_unpack(json_load_file(scratch_path("profile.json"), 0, NULL),
                                "{si s[{ss ss si sn} {ss ss} !]}", "bytes_to_device", &uploaded,
                                "loops", "file", &file, "device", &first, "launches", &launches,
                                "fallback", "device", &second, "fallback", &cause) == 0);
    CU_ASSERT(uploaded == 8 * N && launches == 2 && strstr(cause, "overlaps"));
    CU_ASSERT_STRING_EQUAL(file, "caf? \"1\".c");
    CU_ASSERT(strcmp(first, fixture_device()) == 0 && strcmp(second, "seq") == 0);
}

static int copies_until_failure;

static bool failing_copy(struct driver_queue *queue, const struct driver_copy *copy)
{
    return copies_until_failure-- > 0 && real_driver->copy(queue, copy);
}

static bool launch_with_failing_copy(void)
{
    struct back_end *back_end = fixture_back_end();
    static struct driver failing;
    real_driver = back_end->driver;
    failing = *real_driver;
    failing.copy = failing_copy;
    back_end->driver = &failing;
    return launch_apart() && chunks_run > 0;
}

/* The copies are x, y, the partial sums, and y back. */
UNIT_TEST(a_failure_never_adds_twice)
{
    start(fixture_device());
    for (copies_until_failure = 0; copies_until_failure < 4; copies_until_failure++)
        CU_ASSERT_EQUAL(status_of(launch_with_failing_copy), 0);
    CU_ASSERT_EQUAL(count_in_errors("runs on host threads"), 4);
}
