/* The driver table, on the first device of each back end that has one. */
#include "libgomp-offload/device.h"
#include "testsuite/unit/unit.h"

typedef void device_test(const struct driver *driver, struct driver_device *device,
                         struct driver_queue *queue);

static void on_each_back_end(device_test *test)
{
    for (enum choice_kind kind = CHOICE_CUDA; kind < CHOICE_KIND_COUNT; kind++) {
        const struct back_end *back_end = back_end_load(kind);
        if (back_end->absence)
            continue;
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
    CU_ASSERT(strstr(driver->error(), " failed with C") && strstr(driver->error(), "this log:"));
}

UNIT_TEST(a_failed_build_names_the_error_and_gives_the_log)
{
    on_each_back_end(build_nonsense);
}
