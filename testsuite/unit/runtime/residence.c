/* Random steps of the host and of two devices, against one plain copy of the memory. */
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/mapping.h"
#include "libgomp-offload/residence/parcels.h"
#include "libgomp-offload/residence/placement.h"
#include "libgomp-offload/residence/undo.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

enum { ARENA = 1 << 14 };

static unsigned char memory[ARENA], truth[ARENA];
static struct sample sample;
static unsigned faults, launches;

static void pick_touches(void)
{
    static const int64_t strides[] = {4, 4, 4, 8, 12, 64, 100};
    sample_start(&sample);
    for (unsigned array = 0; array < SAMPLE_ARRAYS; array++) {
        uint64_t origin = (uintptr_t)memory + 512 * pick(0, 15);
        for (int64_t count = pick(1, 2); count > 0; count--) {
            struct plan_term terms[] = {{0, strides[pick(0, 6)], 0, pick(0, 30)},
                                        {1, 256, 0, pick(0, 1) * pick(0, 8)}};
            sample_add(&sample, array,
                       (struct plan_touch){.writes = pick(0, 1),
                                           .exact = pick(0, 3) > 0,
                                           .bytes = 4,
                                           .origin = origin + 4 * pick(0, 40),
                                           .term_count = 2,
                                           .terms = terms});
        }
    }
}

static void play(const struct mapping *mapping, bool writes, bool counts)
{
    for (const struct plan_array *array = sample.arrays; array < sample.arrays + SAMPLE_ARRAYS;
         array++)
        for (const struct plan_touch *touch = array->touches;
             touch < array->touches + array->touch_count; touch++)
            for (unsigned point = 0; point < touch_count_points(touch) && touch->writes == writes;
                 point++) {
                int64_t numbers[SAMPLE_TERMS];
                uint64_t address = touch_address(touch, point, numbers);
                struct driver_argument argument = mapping_argument(mapping, array);
                unsigned char *device = argument.buffer->bytes + (argument.bits + address);
                unsigned char *expected = truth + (address - (uintptr_t)memory);
                if (!writes)
                    faults += memcmp(device, expected, 4) != 0;
                else if (touch->exact || pick(0, 1))
                    memmove(counts ? expected : device, memset(device, (int)pick(0, 255), 4), 4);
            }
}

/* Some kernels are taken back, and some find no room. */
static void launch(void)
{
    struct setback setback = {0};
    struct channel channel = {.place = "", .setback = &setback};
    pick_touches();
    struct mapping mapping =
        mapping_open(mock_device(pick(0, 3) == 0), footprint_find(&sample.plan), pick(0, 7) == 0);
    struct undo undo = {.mapping = &mapping};
    bool counts = pick(0, 7) > 0;
    if (mapping_supply(&mapping, &channel) && (counts || undo_back_up(&undo, &channel))) {
        launches++;
        play(&mapping, false, counts);
        play(&mapping, true, counts);
        if (counts)
            mapping_commit(&mapping);
        else
            faults += !undo_kernel(&undo, &channel, false);
    }
    undo_close(&undo);
    mapping_close(&mapping);
    setback_clear(&setback);
}

static void act_on_host(void)
{
    int64_t bytes = pick(1, pick(0, 1) ? 16 : 2000), at = pick(0, ARENA - bytes);
    int64_t from = pick(0, ARENA - bytes), value = pick(0, 255);
    switch (pick(0, 2)) {
    case 0:
        accel_hold_access(memory + at, bytes, ACCEL_READS, "");
        faults += memcmp(memory + at, truth + at, bytes) != 0;
        break;
    case 1:
        accel_hold_fill(memory + at, (int)value, bytes, "");
        memset(truth + at, (int)value, bytes);
        break;
    default:
        accel_hold_copy(memory + at, memory + from, bytes, "");
        memmove(truth + at, truth + from, bytes);
    }
}

static void run_holds(void)
{
    for (unsigned hold = 0; hold < 200; hold++) {
        for (unsigned step = 0; step < 40; step++)
            (pick(0, 1) ? launch : act_on_host)();
        accel_hold_release("");
        faults += memcmp(memory, truth, ARENA) != 0;
    }
    CU_ASSERT_EQUAL(faults, 0);
    CU_ASSERT(launches > 2000);
    CU_ASSERT_EQUAL(mock_device(0)->pool.used_bytes + mock_device(1)->pool.used_bytes, 0);
}

UNIT_TEST(every_side_sees_the_latest_bytes)
{
    run_holds();
}

UNIT_TEST(resident_data_makes_way)
{
    mock_device(0)->description.limits.memory_bytes = 7000;
    run_holds();
}

UNIT_TEST(mirrors_do_not_pile_up)
{
    for (uint64_t at = (uintptr_t)memory; at < (uintptr_t)memory + ARENA; at += 8) {
        struct channel channel = {.place = "", .setback = &(struct setback){0}};
        struct box to = box_of_range("", at, at + 1), from = box_of_range("", at + 4, at + 5);
        struct mirror *mirrors[2];
        residence_of_thread()->clock++;
        CU_ASSERT_FATAL(placement_cover(&channel, mock_device(0),
                                        &(struct box_list){(struct box[]){to, from}, 2}, false,
                                        mirrors));
    }
    CU_ASSERT(residence_of_thread()->holdings.mirrors.count < 1100);
}

UNIT_TEST(filled_bytes_cross_neither_way)
{
    static unsigned char fresh[2 << 20];
    while (launches == 0)
        launch();
    uint64_t crossed = mock.bytes_to_device + mock.bytes_to_host, room = mock.room;
    accel_hold_fill(fresh, 7, sizeof fresh, "");
    CU_ASSERT(mock.room < room && fresh[9] == 0);
    accel_hold_access(fresh, sizeof fresh, ACCEL_READS, "");
    CU_ASSERT(fresh[9] == 7 && mock.bytes_to_device + mock.bytes_to_host == crossed);
}

static void *launch_often(void *unused)
{
    for (unsigned step = 0; step < 20; step++)
        launch();
    accel_hold_release("");
    return unused;
}

UNIT_TEST(kept_bytes_pass_between_threads_without_the_host)
{
    struct box kept = box_of_range(NULL, (uintptr_t)memory, (uintptr_t)memory + ARENA / 4);
    parcels_reserve("", &kept, 1);
    byte_set_add_box(&residence_of_thread()->holdings.kept, &kept);
    accel_hold_release("");
    for (unsigned turn = 0; turn < 20; turn++) {
        pthread_t thread;
        pthread_create(&thread, NULL, launch_often, NULL);
        pthread_join(thread, NULL);
    }
    CU_ASSERT(memcmp(memory, truth, ARENA / 4) != 0);
    parcels_claim("", &(struct box){.start = (uintptr_t)memory, .width = ARENA}, 1);
    accel_hold_access(memory, ARENA, ACCEL_READS, "");
    CU_ASSERT(faults == 0 && memcmp(memory, truth, ARENA) == 0);
}
