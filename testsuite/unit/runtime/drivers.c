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
    char whole[] = "................", rows[] = "ab-cd-ef", back[] = "________";
    struct driver_buffer *buffer = driver->allocate(device, 16);
    struct driver_copy copies[] = {{true, whole, buffer, 0, 16, 1, 0},
                                   {true, rows, buffer, 8, 2, 3, 3},
                                   {false, whole, buffer, 0, 16, 1, 0},
                                   {false, back, buffer, 9, 1, 3, 3}};
    for (unsigned i = 0; i < 4; i++)
        CU_ASSERT(driver->copy(queue, &copies[i]) && driver->wait(queue, NULL));
    CU_ASSERT_STRING_EQUAL(whole, "........ab.cd.ef");
    CU_ASSERT_STRING_EQUAL(back, "b__d__f_");
    driver->release(device, buffer);
}

UNIT_TEST(strided_copies_leave_their_gaps)
{
    on_each_back_end(copy_rows);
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
