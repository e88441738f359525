/* The driver table, on the first device of each back end that has one. */
#include "codegen/air/text.h"
#include "codegen/target/target.h"
#include "libgomp-offload/device.h"
#include "libgomp-offload/support.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <malloc.h>
#include <stdlib.h>

typedef void device_test(const struct driver *driver, struct driver_device *device,
                         struct driver_queue *queue);

static const struct target *target; /* of the back end under test */

static void on_each_back_end(device_test *test)
{
    for (enum choice_kind kind = CHOICE_CUDA; kind < CHOICE_KIND_COUNT; kind++) {
        const struct back_end *back_end = back_end_load(kind);
        if (back_end->absence)
            continue;
        target = back_end->target;
        struct queue *queue = device_take_queue(back_end->devices, &(struct setback){0});
        CU_ASSERT_PTR_NOT_NULL(queue);
        if (queue)
            test(back_end->driver, back_end->devices->handle, queue->handle);
    }
}

/* The offset exceeds the pitch, and the last row ends with the buffer. */
static void copy_rows(const struct driver *driver, struct driver_device *device,
                      struct driver_queue *queue)
{
    char whole[] = "................", rows[] = "abcdef", back[] = "____";
    struct driver_buffer *buffer = driver->allocate(device, 16);
    struct driver_copy copies[] = {{true, whole, buffer, 0, 16, .rows = 1},
                                   {true, rows, buffer, 8, 2, .rows = 3, .pitch = 3},
                                   {false, whole, buffer, 0, 16, .rows = 1},
                                   {false, back, buffer, 9, 1, .rows = 3, .pitch = 3}};
    for (unsigned i = 0; i < 4; i++)
        CU_ASSERT(driver->copy(queue, &copies[i]) && driver->wait(queue));
    CU_ASSERT_STRING_EQUAL(whole, "........ab.cd.ef");
    CU_ASSERT_STRING_EQUAL(back, "bdf_");
    driver->release(device, buffer);
}

UNIT_TEST(strided_copies_leave_their_gaps)
{
    on_each_back_end(copy_rows);
}

enum { PLANES = 3, ROWS = 700, WIDTH = 2100, PITCH = 2200, PLANE_PITCH = 701 * PITCH };
enum { PACKED_BYTES = PLANES * ROWS * WIDTH, SPREAD_BYTES = PLANES * PLANE_PITCH };

static bool is_spread(const char *spread, const char *packed, char gap)
{
    for (size_t i = 0; i < SPREAD_BYTES; i++) {
        bool is_gap = i % PITCH >= WIDTH || i % PLANE_PITCH / PITCH >= ROWS;
        if (spread[i] != (is_gap ? gap : *packed++))
            return false;
    }
    return true;
}

/* The bytes go in from the host, and come back through another buffer. */
static void copy_planes(const struct driver *driver, struct driver_device *device,
                        struct driver_queue *queue)
{
    static char packed[PACKED_BYTES], back[PACKED_BYTES], spread[SPREAD_BYTES];
    for (size_t i = 0; i < PACKED_BYTES; i++)
        packed[i] = (char)pick(1, 127);
    struct driver_buffer *buffer = driver->allocate(device, SPREAD_BYTES);
    struct driver_buffer *relay = driver->allocate(device, PACKED_BYTES);
    struct driver_copy copies[] = {
        {true, packed, buffer, 0, WIDTH, ROWS, PITCH, PLANES, .plane_pitch = PLANE_PITCH},
        {false, NULL, buffer, 0, WIDTH, ROWS, PITCH, PLANES, PLANE_PITCH, relay},
        {false, back, relay, 0, PACKED_BYTES, .rows = 1},
        {false, spread, buffer, 0, SPREAD_BYTES, .rows = 1}};
    CU_ASSERT(driver->fill(queue, (struct driver_address){buffer, 0}, 0, SPREAD_BYTES));
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        CU_ASSERT(driver->copy(queue, &copies[i]));
    CU_ASSERT(driver->wait(queue));
    CU_ASSERT(is_spread(spread, packed, 0) && memcmp(back, packed, PACKED_BYTES) == 0);
    driver->release(device, buffer);
    driver->release(device, relay);
}

UNIT_TEST(large_boxes_cross_in_order)
{
    on_each_back_end(copy_planes);
}

/* More commands than a queue keeps a record of precede the event. */
static void hand_over(const struct driver *driver, struct driver_device *device,
                      struct driver_queue *queue)
{
    enum { BYTES = 1 << 16, ROUNDS = 1100 };
    struct driver_queue *other = driver->new_queue(device);
    struct driver_event *event = driver->new_event(device);
    struct driver_address start = {driver->allocate(device, BYTES), 0};
    uint8_t *pinned = driver->allocate_pinned(device, BYTES);
    CU_ASSERT(driver->await(other, event) && driver->wait_for_event(event));
    for (unsigned round = 1; round <= ROUNDS; round++)
        CU_ASSERT(driver->fill(queue, start, round == ROUNDS ? 7 : 1, BYTES));
    struct driver_copy back = {false, pinned, start.buffer, 0, BYTES, .rows = 1};
    CU_ASSERT(driver->record(queue, event) && driver->await(other, event));
    CU_ASSERT(driver->copy(other, &back) && driver->record(other, event));
    CU_ASSERT(driver->wait_for_event(event));
    CU_ASSERT(pinned[0] == 7 && pinned[BYTES - 1] == 7);
    CU_ASSERT(driver->wait(queue) && driver->wait(other));
    driver->free_event(event);
    driver->release(device, start.buffer);
}

UNIT_TEST(events_order_two_queues_and_the_host)
{
    on_each_back_end(hand_over);
}

/* Nothing is waited for until the event and the source have gone. */
static void outlive_event(const struct driver *driver, struct driver_device *device,
                          struct driver_queue *queue)
{
    enum { ROUNDS = 600 };
    struct driver_queue *other = driver->new_queue(device);
    struct driver_event *event = driver->new_event(device);
    struct driver_buffer *from = driver->allocate(device, ROUNDS);
    struct driver_buffer *to = driver->allocate(device, ROUNDS);
    uint8_t expected[ROUNDS], back[ROUNDS];
    for (unsigned i = 0; i < ROUNDS; i++) {
        struct driver_address source = {from, i};
        expected[i] = i % 255 + 1;
        CU_ASSERT(driver->fill(queue, source, expected[i], 1) && driver->record(queue, event) &&
                  driver->await(other, event) &&
                  driver->move(other, (struct driver_address){to, i}, source, 1));
    }
    driver->free_event(event);
    driver->release(device, from);
    CU_ASSERT(driver->copy(other, &(struct driver_copy){false, back, to, 0, ROUNDS, .rows = 1}));
    CU_ASSERT(driver->wait(other) && memcmp(back, expected, ROUNDS) == 0);
    driver->release(device, to);
}

UNIT_TEST(work_outlives_its_events_and_buffers)
{
    on_each_back_end(outlive_event);
}

/* A thread that adds its step to its own cell, again and again. */
struct adder {
    const struct driver *driver;
    struct driver_queue *queue;
    struct driver_kernel *kernel;
    struct driver_address cell;
    unsigned step, rounds, sum;
};

static struct driver_kernel *build_adder(const struct driver *driver, struct driver_device *device)
{
    char *error;
    struct air_function *function =
        air_parse("air 1\nkernel \"adder\" group 1 1 1 {\nentry:\n"
                  "%cell: ptr = param\n%step: i32 = param #1\n%old: i32 = load %cell, i64 0 #4\n"
                  "%new: i32 = add %old, %step\nstore %cell, i64 0, %new #4\nreturn\n}\n",
                  &error);
    struct spelling source = target->spell(function);
    struct driver_code code = {source.bytes, source.size, .entry = function->name};
    struct driver_kernel *kernel = driver->build(device, &code, &(unsigned){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(kernel);
    free(source.bytes);
    air_function_free(function);
    return kernel;
}

static void *add_often(void *argument)
{
    struct adder *adder = argument;
    const struct driver *driver = adder->driver;
    struct driver_address cell = adder->cell;
    struct driver_argument arguments[] = {{0, cell.buffer, cell.offset}, {4, .bits = adder->step}};
    struct driver_launch launch = {adder->kernel, {1, 1, 1}, {1, 1, 1}, 2, .arguments = arguments};
    struct driver_copy back = {false, &adder->sum, cell.buffer, cell.offset, 4, .rows = 1};
    bool is_well = driver->fill(adder->queue, cell, 0, 4);
    for (unsigned i = 0; i < adder->rounds && is_well; i++)
        is_well = driver->launch(adder->queue, &launch);
    is_well = is_well && driver->copy(adder->queue, &back) && driver->wait(adder->queue);
    return is_well && adder->sum == adder->step * adder->rounds ? adder : NULL;
}

static void share_kernel(const struct driver *driver, struct driver_device *device,
                         struct driver_queue *queue)
{
    (void)queue;
    enum { THREADS = 4 };
    struct driver_kernel *kernel = build_adder(driver, device);
    struct driver_buffer *cells = driver->allocate(device, THREADS * 4);
    struct adder adders[THREADS];
    pthread_t threads[THREADS];
    for (unsigned i = 0; i < THREADS; i++) {
        adders[i] = (struct adder){
            driver, driver->new_queue(device), kernel, {cells, i * 4}, i + 1, .rounds = 1000};
        pthread_create(&threads[i], NULL, add_often, &adders[i]);
    }
    for (unsigned i = 0; i < THREADS; i++) {
        void *outcome;
        CU_ASSERT(pthread_join(threads[i], &outcome) == 0 && outcome);
    }
    driver->release(device, cells);
    driver->unload(kernel);
}

UNIT_TEST(threads_launch_one_kernel_with_their_own_arguments)
{
    on_each_back_end(share_kernel);
}

static void launch_for_long(const struct driver *driver, struct driver_device *device,
                            struct driver_queue *queue)
{
    struct adder adder = {
        driver, queue,         build_adder(driver, device), {driver->allocate(device, 4), 0},
        1,      .rounds = 2000};
    CU_ASSERT_PTR_NOT_NULL(add_often(&adder));
    size_t before = mallinfo2().uordblks;
    adder.rounds = 20000;
    CU_ASSERT_PTR_NOT_NULL(add_often(&adder));
    CU_ASSERT(mallinfo2().uordblks < before + adder.rounds * 16);
    driver->release(device, adder.cell.buffer);
    driver->unload(adder.kernel);
}

UNIT_TEST(a_long_run_leaves_memory_flat)
{
    on_each_back_end(launch_for_long);
}

/* The second is read first, so the other lies before the start of the clock. */
static void time_two_fills(const struct driver *driver, struct driver_device *device,
                           struct driver_queue *queue)
{
    enum { BYTES = 1 << 20 };
    struct driver_address start = {driver->allocate(device, BYTES), 0};
    struct driver_timer *timers[] = {driver->new_timer(device), driver->new_timer(device)};
    int64_t began[2], ended[2];
    for (unsigned i = 0; i < 2; i++)
        CU_ASSERT(driver->start_timer(queue, timers[i]) && driver->fill(queue, start, 1, BYTES) &&
                  driver->stop_timer(queue, timers[i]) && driver->wait(queue));
    for (unsigned i = 2; i-- > 0;)
        CU_ASSERT_EQUAL(driver->read_timer(timers[i], &began[i], &ended[i]), TIMER_READ);
    CU_ASSERT(began[0] < ended[0] && ended[0] <= began[1] && began[1] < ended[1]);
    driver->release(device, start.buffer);
}

UNIT_TEST(timers_share_one_clock)
{
    on_each_back_end(time_two_fills);
}

static void build_nonsense(const struct driver *driver, struct driver_device *device,
                           struct driver_queue *queue)
{
    (void)queue;
    unsigned max_group_size;
    struct driver_code code = {"nonsense;", 9, .entry = "kernel_name"};
    CU_ASSERT_PTR_NULL(driver->build(device, &code, &max_group_size));
    CU_ASSERT(target->is_text ? strstr(driver->error(), " failed with C") &&
                                    strstr(driver->error(), "this log:")
                              : strstr(driver->error(), "spvValidateBinary failed") != NULL);
}

UNIT_TEST(a_failed_build_names_the_error_and_gives_the_log)
{
    on_each_back_end(build_nonsense);
}
