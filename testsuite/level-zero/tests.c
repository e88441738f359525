/* What is particular to Level Zero: that the test driver catches a sloppy caller, and that accel's
   driver copes with odd devices. unit/runtime/drivers.c has the tests of the table. */
#include "codegen/air/text.h"
#include "codegen/target/target.h"
#include "drivers/error.h"
#include "drivers/level-zero/copy.h"
#include "drivers/level-zero/kernels.h"
#include "drivers/level-zero/memory.h"
#include "drivers/level-zero/queue.h"
#include "drivers/level-zero/timers.h"
#include "testsuite/unit/unit.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define FAILS_WITH(error, name, ...)                                                               \
    CU_ASSERT_EQUAL(zero.name(__VA_ARGS__), ZE_RESULT_ERROR_##error)

enum { BYTES = 64 };

static struct driver_device *device;
static struct driver_queue *queue;
static struct driver_buffer *buffer;
static uint8_t *pinned;

static void start(void)
{
    CU_ASSERT_FATAL(zero_start() > 0);
    device = zero_open(0);
    CU_ASSERT_PTR_NOT_NULL_FATAL(device);
    queue = queue_new(device);
    buffer = zero_allocate(device, BYTES);
    pinned = zero_allocate_pinned(device, BYTES);
    CU_ASSERT_FATAL(queue && buffer && pinned);
}

/* With no events but `signal`, as a program's own command. */
static ze_result_t fill(void *memory, uint8_t value, const struct mark *signal)
{
    return zero.zeCommandListAppendMemoryFill(queue->list, memory, &value, 1, BYTES,
                                              signal ? signal->event : NULL, 0, NULL);
}

UNIT_TEST(commands_that_nothing_orders_run_late_and_backwards)
{
    start();
    struct mark *mark = mark_take(device);
    CU_ASSERT(!fill(pinned, 1, NULL) && !fill(pinned, 2, NULL) && !fill(pinned, 3, mark));
    CU_ASSERT_EQUAL(*pinned, 0);
    CU_ASSERT(mark_wait(mark) && *pinned == 3);
    CU_ASSERT(queue_await(queue, NULL) && queue_finish(queue) && *pinned == 1);
}

UNIT_TEST(events_and_memory_in_use_are_refused)
{
    start();
    struct mark *mark = mark_take(device);
    CU_ASSERT(!fill(buffer, 1, mark));
    FAILS_WITH(HANDLE_OBJECT_IN_USE, zeEventHostReset, mark->event);
    FAILS_WITH(HANDLE_OBJECT_IN_USE, zeMemFree, device->context, buffer);
    CU_ASSERT(mark_wait(mark));
    CU_ASSERT_EQUAL(fill(buffer, 1, mark), ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT);
    CU_ASSERT(ZERO(zeEventHostReset, mark->event) && !fill(buffer, 1, mark));
    CU_ASSERT(!mark_wait(mark_take(device)));
    CU_ASSERT_STRING_EQUAL(driver_error(),
                           "zeEventHostSynchronize failed with ZE_RESULT_ERROR_DEVICE_LOST");
}

UNIT_TEST(host_and_device_cannot_reach_each_other)
{
    start();
    int ends[2];
    CU_ASSERT(pipe(ends) == 0 && write(ends[1], pinned, 1) == 1 && write(ends[1], buffer, 1) < 0);
    CU_ASSERT_EQUAL(fill((char[BYTES]){0}, 1, NULL), ZE_RESULT_ERROR_INVALID_ARGUMENT);
    CU_ASSERT_EQUAL(fill((char *)buffer + 1, 1, NULL), ZE_RESULT_ERROR_INVALID_ARGUMENT);
}

UNIT_TEST(allocations_keep_within_the_limits)
{
    setenv("ZE_TEST_ALLOCATION_BYTES", "1000", 1);
    setenv("ZE_TEST_MEMORY_BYTES", "2000", 1);
    start();
    ze_device_mem_alloc_desc_t wanted = {.stype = ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    FAILS_WITH(UNSUPPORTED_SIZE, zeMemAllocDevice, device->context, &wanted, 1000, 8,
               device->handle, &(void *){0});
    CU_ASSERT(!zero_allocate(device, 1000) && strstr(driver_error(), "at most 999 bytes"));
    CU_ASSERT_PTR_NOT_NULL(zero_allocate(device, 999));
    CU_ASSERT(!zero_allocate(device, 999) && strstr(driver_error(), "OUT_OF_DEVICE_MEMORY"));
}

/* The buffer is touched in so few places that it takes no memory. */
UNIT_TEST(pitches_may_exceed_32_bits)
{
    const uint64_t pitch = (UINT64_C(1) << 32) + 8;
    start();
    struct driver_buffer *large = zero_allocate(device, pitch + 2);
    if (!large) {
        printf("UNSUPPORTED: a pitch of more than 32 bits: %s\n", driver_error());
        return;
    }
    char rows[] = "abcd", back[] = "__";
    CU_ASSERT(zero_copy(queue, &(struct driver_copy){true, rows, large, 0, 2, 2, .pitch = pitch}));
    CU_ASSERT(zero_copy(queue, &(struct driver_copy){false, back, large, pitch, 2, .rows = 1}));
    CU_ASSERT_STRING_EQUAL(back, "cd");
}

UNIT_TEST(a_programs_own_commands_keep_their_place)
{
    start();
    uint8_t value = 1;
    CU_ASSERT(APPEND(zeCommandListAppendMemoryFill, queue, buffer, &value, 1, BYTES));
    CU_ASSERT(queue_share(queue) == queue->list && !fill(buffer, 2, NULL));
    CU_ASSERT(zero_copy(queue, &(struct driver_copy){false, pinned, buffer, 0, BYTES, .rows = 1}));
    CU_ASSERT(queue_finish(queue) && *pinned == 2);
    CU_ASSERT(!fill(pinned, 3, NULL) && queue_finish(queue) && *pinned == 3);
}

static struct driver_code write_kernel(void)
{
    char *error;
    struct air_function *function =
        air_parse("air 1\nkernel \"keep\" group 4 2 1 {\nentry:\n%cell: ptr = param\n"
                  "%value: f64 = param #1\nstore %cell, i64 0, %value #8\nreturn\n}\n",
                  &error);
    struct spelling source = targets[TARGET_SPIRV].spell(function);
    air_function_free(function);
    return (struct driver_code){source.bytes, source.size, .entry = "keep"};
}

static bool launch_fails(const struct driver_launch *launch, const char *error)
{
    return !zero_launch(queue, launch) && strstr(driver_error(), error);
}

UNIT_TEST(launches_need_their_arguments_and_their_group)
{
    start();
    struct driver_code code = write_kernel();
    struct driver_argument arguments[] = {{0, buffer, 8}, {8, .bits = 7}};
    struct driver_launch launch = {
        zero_build(device, &code, &(unsigned){0}), {1, 1, 1}, {4, 2, 1}, 1, .arguments = arguments};
    CU_ASSERT_PTR_NOT_NULL_FATAL(launch.kernel);
    CU_ASSERT(launch_fails(&launch, "LaunchKernel failed with ZE_RESULT_ERROR_INVALID_ARGUMENT"));
    launch.argument_count = 2;
    launch.group[1] = 1;
    CU_ASSERT(launch_fails(&launch, "INVALID_GROUP_SIZE_DIMENSION"));
    launch.group[1] = 2;
    CU_ASSERT(zero_launch(queue, &launch));
    CU_ASSERT(zero_copy(queue, &(struct driver_copy){false, pinned, buffer, 8, 1, .rows = 1}));
    CU_ASSERT(queue_finish(queue) && *pinned == 7);
}

UNIT_TEST(a_binary_loads_and_knows_its_largest_group)
{
    setenv("ZE_TEST_KERNEL_GROUP_SIZE", "6", 1);
    start();
    unsigned most = 0;
    struct driver_code code = write_kernel(), binary = {.is_binary = true, code.entry};
    struct driver_kernel *kernel = zero_build(device, &code, &(unsigned){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(kernel);
    binary.bytes = zero_save(kernel, &binary.size);
    CU_ASSERT(zero_build(device, &binary, &most) && most == 6);
    code.is_binary = true;
    CU_ASSERT(!zero_build(device, &code, &most) && strstr(driver_error(), "NATIVE_BINARY"));
}

UNIT_TEST(a_failed_build_gives_the_log)
{
    setenv("ZE_TEST_NO_FP64", "1", 1);
    start();
    struct driver_code code = write_kernel();
    CU_ASSERT(!device->limits.has_fp64 && !zero_build(device, &code, &(unsigned){0}));
    CU_ASSERT_STRING_EQUAL(driver_error(),
                           "zeModuleCreate failed with ZE_RESULT_ERROR_MODULE_BUILD_"
                           "FAILURE, with this log:\nthe device has no double");
}

/* On the host's clock, and on the device's. */
struct interval {
    int64_t earliest, latest, began, ended;
};

static int64_t host_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static struct interval time_pause(struct driver_timer *timer, int64_t ns)
{
    struct interval interval = {.earliest = host_ns()};
    CU_ASSERT(zero_start_timer(queue, timer) && queue_finish(queue));
    usleep(ns / 1000);
    CU_ASSERT(zero_stop_timer(queue, timer) && queue_finish(queue));
    interval.latest = host_ns();
    CU_ASSERT_EQUAL(zero_read_timer(timer, &interval.began, &interval.ended), TIMER_READ);
    return interval;
}

static bool is_between(int64_t ns, int64_t least, int64_t most)
{
    return ns > least - least / 100 && ns < most + most / 100;
}

/* The counter wraps around within the first timer, and again before the second. */
static void check_timers(const char *api_minor)
{
    enum { PAUSE_NS = 20 * 1000 * 1000 };
    setenv("ZE_TEST_API_MINOR", api_minor, 1);
    setenv("ZE_TEST_TIMESTAMP_BITS", "25", 1);
    start();
    struct driver_timer *timer = zero_new_timer(device);
    struct interval first = time_pause(timer, PAUSE_NS);
    sleep(2);
    struct interval second = time_pause(timer, PAUSE_NS);
    CU_ASSERT(is_between(first.ended - first.began, PAUSE_NS, first.latest - first.earliest));
    CU_ASSERT(is_between(second.began - first.ended, second.earliest - first.latest,
                         second.latest - first.earliest));
}

UNIT_TEST(timers_survive_wrapping_with_a_frequency)
{
    check_timers("2");
}

UNIT_TEST(timers_survive_wrapping_with_a_period)
{
    check_timers("1");
}
