/* Boxes of every shape, on the mock and on every device. */
#include "libgomp-offload/transfer/transfer.h"

#include "libgomp-offload/libgomp.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/transfer/changes.h"
#include "libgomp-offload/transfer/inbox.h"
#include "libgomp-offload/transfer/slots.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Memory that ends with a box, its mirror, and what each should hold. */
struct scene {
    struct box box;
    struct setback setback;
    struct channel channel;
    struct window window;
    uint64_t size;
    char *host, *snapshot, *expected, *found;
};

static void paint(char *bytes, uint64_t size, uint64_t seed)
{
    for (uint64_t i = 0; i < size; i++)
        bytes[i] = (char)((i + seed) * 0x9e3779b97f4a7c15 >> 56);
}

static bool copy_whole(struct scene *scene, bool to_device, void *bytes)
{
    struct driver_copy copy = {to_device, bytes, scene->window.buffer, .width = scene->size,
                               .rows = 1};
    return transfer_bytes(&scene->channel, &copy) && transfer_wait(&scene->channel);
}

/* The box's start is taken as an offset. */
static void open_scene(struct scene *scene, struct device *device, struct driver_queue *queue,
                       struct box box)
{
    const struct driver *driver = device->back_end->driver;
    uint64_t size = box_end(&box);
    char *host = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *scene = (struct scene){
        box,
        .channel = {"test", &scene->setback, .device = device, .driver = driver, .queue = queue},
        .window = {driver->allocate(device->handle, size), (uintptr_t)host},
        .size = size,
        .host = host,
        .snapshot = new_zeroed(size, 1),
        .expected = new_zeroed(size, 1),
        .found = new_zeroed(size, 1)};
    scene->box.start += (uintptr_t)host;
    paint(host, size, 1);
}

static void close_scene(struct scene *scene)
{
    scene->channel.driver->release(scene->channel.device->handle, scene->window.buffer);
    munmap(scene->host, scene->size);
    free(scene->snapshot);
    free(scene->expected);
    free(scene->found);
}

static void expect_box_from(struct scene *scene, const char *source)
{
    for (uint64_t run = 0, runs = box_count_runs(&scene->box); run < runs; run++) {
        uint64_t at = box_run_start(&scene->box, run) - scene->window.base;
        memcpy(scene->expected + at, source + at, scene->box.width);
    }
}

static bool move(struct scene *scene, bool to_device, bool is_unsure)
{
    struct channel *channel = &scene->channel;
    const struct box *box = &scene->box;
    channel->bytes_copied = 0;
    bool succeeded =
        is_unsure ? (to_device ? transfer_upload_unsure : transfer_download_changes)(
                        channel, scene->window, box, scene->snapshot)
                  : (to_device ? transfer_upload : transfer_download)(channel, scene->window, box);
    return succeeded && transfer_wait(channel) &&
           channel->bytes_copied == box_count_runs(box) * box->width;
}

static bool uploads(struct scene *scene, bool is_unsure)
{
    paint(scene->expected, scene->size, 1000);
    bool is_ready = copy_whole(scene, true, scene->expected);
    expect_box_from(scene, scene->host);
    return is_ready && move(scene, true, is_unsure) && copy_whole(scene, false, scene->found) &&
           memcmp(scene->found, scene->expected, scene->size) == 0;
}

/* After an upload. The device changes every third byte, and the host has a change of its own. */
static bool downloads(struct scene *scene, bool is_unsure)
{
    for (uint64_t i = 0; i < scene->size; i += 3)
        scene->found[i]++;
    bool is_ready = copy_whole(scene, true, scene->found);
    for (uint64_t i = 1; is_unsure && i < scene->size; i += 3)
        scene->found[i] = --scene->host[i];
    memcpy(scene->expected, scene->host, scene->size);
    expect_box_from(scene, scene->found);
    return is_ready && move(scene, false, is_unsure) && scene->channel.changed_host &&
           memcmp(scene->host, scene->expected, scene->size) == 0;
}

static bool goes_and_returns(struct device *device, struct driver_queue *queue, struct box box,
                             bool is_unsure)
{
    struct scene scene;
    open_scene(&scene, device, queue, box);
    bool succeeded = uploads(&scene, is_unsure) && downloads(&scene, is_unsure);
    if (scene.setback.cause)
        say("%s", scene.setback.cause);
    close_scene(&scene);
    return succeeded;
}

static struct driver_queue *new_queue(struct device *device)
{
    return device_take_queue(device, &(struct setback){0})->handle;
}

/* Its runs may overlap. */
static struct box pick_box(void)
{
    struct box box = {"a", (uint64_t)pick(0, 70), (uint64_t)pick(1, pick(0, 1) ? 9 : 600),
                      .axis_count = 0};
    uint64_t pitch = box.width, count = 1;
    for (int64_t axes = pick(0, 4); axes > 0 && box_end(&box) < 8000; axes--) {
        pitch =
            pick(0, 1) ? pitch * (count + (uint64_t)pick(1, 2)) : pitch + (uint64_t)pick(1, 1500);
        count = (uint64_t)pick(2, pick(0, 1) ? 4 : 40);
        box.axes[box.axis_count++] = (struct box_axis){count, pitch};
    }
    return box;
}

static void on_each_device(void (*test)(struct device *device))
{
    for (enum choice_kind kind = CHOICE_CUDA; kind < CHOICE_KIND_COUNT; kind++) {
        const struct back_end *back_end = back_end_load(kind);
        for (unsigned i = 0; i < back_end->device_count; i++)
            test(&back_end->devices[i]);
    }
}

static void move_random_boxes(struct device *device)
{
    struct driver_queue *queue = new_queue(device);
    for (unsigned round = 0; round < 100; round++)
        CU_ASSERT(goes_and_returns(device, queue, pick_box(), round % 2));
}

UNIT_TEST(random_boxes_move_their_bytes_and_no_others)
{
    move_random_boxes(mock_device(0));
    on_each_device(move_random_boxes);
}

/* A range, wide rows, rows wider than a slot, a member of structs, a column, and a cube's face. */
static const struct box large_boxes[] = {
    {"a", 3, 3 * SLOT_BYTES + 5, .axis_count = 0},
    {"a", 8, 8000, 1, {{300, 8016}}},
    {"a", 1, SLOT_BYTES + 7, 1, {{2, SLOT_BYTES + 8}}},
    {"a", 4, 4, 1, {{300001, 12}}},
    {"a", 16, 8, 1, {{4200, 520}}},
    {"a", 8, 8, 2, {{198, 64}, {198, 12800}}},
};

static void move_large_boxes(struct device *device)
{
    struct driver_queue *queue = new_queue(device);
    for (unsigned i = 0; i < 2 * COUNT_OF(large_boxes); i++)
        CU_ASSERT(goes_and_returns(device, queue, large_boxes[i / 2], i % 2));
}

UNIT_TEST(large_boxes_do_too)
{
    move_large_boxes(mock_device(0));
    on_each_device(move_large_boxes);
}

UNIT_TEST(narrow_rows_move_though_the_device_is_full)
{
    struct device *device = mock_device(0);
    mock.room = box_end(&large_boxes[3]);
    CU_ASSERT(goes_and_returns(device, new_queue(device), large_boxes[3], false));
}

static _Atomic unsigned successes;

static void move_on_own_queue(void *device)
{
    unsigned thread = (unsigned)omp_get_thread_num();
    successes += goes_and_returns(device, new_queue(device), large_boxes[thread], thread % 2);
}

static void move_in_a_parallel_region(struct device *device)
{
    successes = 0;
    GOMP_parallel(move_on_own_queue, device, 4, 0);
    CU_ASSERT_EQUAL(successes, 4);
}

UNIT_TEST(threads_copy_at_once)
{
    on_each_device(move_in_a_parallel_region);
}

UNIT_TEST(unreadable_pages_arrive_as_zeros_and_are_not_written)
{
    uint64_t page = (uint64_t)getpagesize();
    for (unsigned i = 0; i < COUNT_OF(large_boxes); i++) {
        struct scene scene;
        open_scene(&scene, mock_device(0), new_queue(mock_device(0)), large_boxes[i]);
        memset(scene.host + page, 0, 2 * page);
        memset(scene.expected, MOCK_JUNK, scene.size);
        expect_box_from(&scene, scene.host);
        mprotect(scene.host + page, 2 * page, PROT_NONE);
        CU_ASSERT(move(&scene, true, true) && move(&scene, false, true));
        CU_ASSERT(memcmp(scene.window.buffer->bytes, scene.expected, scene.size) == 0);
        close_scene(&scene);
    }
}

static void post_to_inbox(struct device *device)
{
    struct inbox inbox = {0};
    struct channel channel = {"test", &(struct setback){0}, device, device->back_end->driver,
                              .queue = new_queue(device)};
    CU_ASSERT_EQUAL(inbox_open(&inbox, device, 3), channel.driver->view_pinned != NULL);
    if (inbox.buffer) {
        CU_ASSERT(transfer_fill(&channel, (struct window){inbox.buffer, 0}, 0, 'x', 3));
        const char *results = inbox_read(&inbox, &channel, 3);
        CU_ASSERT(results && memcmp(results, "xxx", 3) == 0 && channel.bytes_copied == 3);
    }
    inbox_close(&inbox);
}

UNIT_TEST(an_inbox_needs_no_copy)
{
    post_to_inbox(mock_device(0));
    CU_ASSERT_EQUAL(mock.copies, 0);
    on_each_device(post_to_inbox);
}

static _Atomic int copies_until_failure;

static bool failing_copy(struct driver_queue *queue, const struct driver_copy *copy)
{
    return copies_until_failure-- > 0 && mock_driver.copy(queue, copy);
}

UNIT_TEST(a_failure_on_any_thread_reaches_the_caller)
{
    struct driver failing = mock_driver;
    failing.copy = failing_copy;
    for (int i = 0; i < 8; i++) {
        struct scene scene;
        open_scene(&scene, mock_device(0), new_queue(mock_device(0)), large_boxes[0]);
        memcpy(scene.expected, scene.host, scene.size);
        scene.channel.driver = &failing;
        copies_until_failure = i / 2;
        CU_ASSERT(!move(&scene, i % 2, false) && scene.setback.is_fault);
        CU_ASSERT_EQUAL(scene.channel.changed_host,
                        memcmp(scene.expected, scene.host, scene.size) != 0);
        close_scene(&scene);
    }
}

UNIT_TEST(both_ways_of_writing_changes_agree)
{
    for (unsigned i = 0; i < 2; i++) {
        char host[] = "....................!", before[] = "aaaaaaaaaaaaaaaaaaaaa";
        const char *now = "baaaaaabaaaaaaaaacacd";
        (i ? changes_write : changes_write_portably)(host, before, now, 20);
        CU_ASSERT_STRING_EQUAL(host, "b......b.........c.c!");
        CU_ASSERT_STRING_EQUAL(before, "baaaaaabaaaaaaaaacaca");
    }
}
