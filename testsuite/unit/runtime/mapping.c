/* What reaches a device and what comes back, with the test playing the kernel. */
#include "libgomp-offload/residence/mapping.h"
#include "libgomp-offload/residence/hold.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static struct sample sample;
static struct setback setback;
static struct channel channel;
static struct mapping mapping;
static unsigned char *memory;

static void start(size_t bytes)
{
    memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memset(memory, 1, bytes);
    sample_start(&sample);
}

static bool upload(void)
{
    channel = (struct channel){.setback = &setback};
    mapping = mapping_open(mock_device(0), footprint_find(&sample.plan), false);
    return mapping_supply(&mapping, &channel);
}

static bool download(void)
{
    mapping_commit(&mapping);
    bool succeeded = hold_write_back(&channel);
    hold_release("");
    mapping_close(&mapping);
    pool_trim(&mock_device(0)->pool);
    return succeeded;
}

/* The samples' pointers are null, so an address is an offset from them. */
static unsigned char *on_device(unsigned array, uint64_t address)
{
    struct driver_argument argument = mapping_argument(&mapping, &sample.arrays[array]);
    return argument.buffer->bytes + (argument.bits + address);
}

/* Floats at `offset`, in rows. */
static struct plan_touch *add(unsigned array, bool writes, int64_t offset, int64_t columns,
                              int64_t step, int64_t rows, int64_t pitch)
{
    struct plan_term terms[] = {{0, pitch, 0, rows - 1}, {1, step, 0, columns - 1}};
    return sample_add(&sample, array,
                      (struct plan_touch){.writes = writes,
                                          .exact = true,
                                          .bytes = 4,
                                          .origin = (uintptr_t)memory + offset,
                                          .term_count = 2,
                                          .terms = terms});
}

enum { ARENA = 1 << 15 };

/* Touches often share their shape and lie a step apart, so that boxes merge. */
static void add_random_touches(void)
{
    static const int64_t strides[] = {0, 4, 4, 8, -8, 12, 24, 100, -128, 256, 600, 1024};
    struct plan_term terms[3];
    int64_t offset = ARENA / 2;
    for (int64_t i = 0, count = pick(1, 6); i < count; i++) {
        for (unsigned k = 0; k < 3; k++)
            if (i == 0 || pick(0, 7) == 0)
                terms[k] = (struct plan_term){PLAN_NO_LEVEL, strides[pick(0, 11)], 0, pick(0, 3)};
        const struct plan_term *term = &terms[pick(0, 2)];
        sample_add(&sample, pick(0, 1),
                   (struct plan_touch){.writes = pick(0, 1),
                                       .exact = pick(0, 5) > 0,
                                       .bytes = 4,
                                       .origin = (uintptr_t)memory + offset + 4 * pick(0, 1) +
                                                 term->stride * pick(0, 1) * pick(0, 5),
                                       .term_count = 3,
                                       .terms = terms});
    }
}

/* Checks reads, or makes writes and notes them in `expected`. Returns the faults found. */
static unsigned play_touch(unsigned array, const struct plan_touch *touch, unsigned char *expected)
{
    unsigned faults = 0;
    for (unsigned point = 0; point < touch_count_points(touch); point++) {
        int64_t numbers[SAMPLE_TERMS];
        uint64_t address = touch_address(touch, point, numbers);
        unsigned char *device = on_device(array, address);
        size_t offset = address - (uintptr_t)memory;
        if (!touch->writes) {
            faults += memcmp(device, memory + offset, touch->bytes) != 0;
        } else if (touch->exact || pick(0, 1)) {
            memset(device, 200, touch->bytes);
            memset(expected + offset, 200, touch->bytes);
        }
    }
    return faults;
}

static unsigned play_touches(bool writes, unsigned char *expected)
{
    unsigned faults = 0;
    for (unsigned array = 0; array < SAMPLE_ARRAYS; array++)
        for (unsigned i = 0; i < sample.arrays[array].touch_count; i++)
            if (sample.touches[array][i].writes == writes)
                faults += play_touch(array, &sample.touches[array][i], expected);
    return faults;
}

UNIT_TEST(exactly_the_written_bytes_come_back)
{
    static unsigned char original[ARENA], expected[ARENA];
    start(ARENA);
    for (unsigned i = 0; i < ARENA; i++)
        original[i] = pick(1, 100);
    unsigned faults = 0;
    for (unsigned trial = 0; trial < 20000; trial++) {
        memcpy(memory, original, ARENA);
        sample_start(&sample);
        add_random_touches();
        CU_ASSERT_FATAL(upload());
        faults += play_touches(false, NULL);
        /* Whatever else is written back shows against these zeros. */
        memset(memory, 0, ARENA);
        memset(expected, 0, ARENA);
        play_touches(true, expected);
        CU_ASSERT_FATAL(download());
        faults += memcmp(memory, expected, ARENA) != 0;
    }
    CU_ASSERT_EQUAL(faults, 0);
}

UNIT_TEST(unsure_ranges_may_hold_bad_pages)
{
    int64_t page = getpagesize();
    start(5 * page);
    mprotect(memory, page, PROT_NONE);
    munmap(memory + 2 * page, page);
    mprotect(memory + 4 * page, page, PROT_READ);
    add(0, true, 8, page + 100, 4, 1, 0)->exact = false;
    CU_ASSERT_FATAL(upload());
    CU_ASSERT_EQUAL(*on_device(0, (uintptr_t)memory + 4 * page), 1);
    *on_device(0, (uintptr_t)memory + 3 * page) = 7;
    CU_ASSERT(download());
    CU_ASSERT_EQUAL(memory[3 * page], 7);
}

UNIT_TEST(wide_gaps_may_be_unmapped)
{
    int64_t page = getpagesize();
    start(5 * page);
    munmap(memory + 2 * page, page);
    add(0, false, 0, page / 2, 4, 2, 3 * page);
    add(0, true, 0, page / 2, 4, 2, 3 * page);
    CU_ASSERT_FATAL(upload());
    CU_ASSERT_EQUAL((*on_device(0, (uintptr_t)memory + 3 * page))++, 1);
    CU_ASSERT(download());
    CU_ASSERT_EQUAL(memory[3 * page], 2);
}

UNIT_TEST(fields_that_tile_move_as_one_range_and_one_way)
{
    start(12000);
    for (int field = 0; field < 3; field++)
        add(0, true, 4 * field, 1000, 12, 1, 0);
    CU_ASSERT(upload() && download());
    CU_ASSERT(mock.bytes_to_device == 0 && mock.bytes_to_host == 12000 && mock.copies == 1);
}

UNIT_TEST(a_column_moves_without_its_matrix)
{
    start(1000 * 4000);
    add(0, false, 40, 1, 4, 1000, 4000);
    add(0, true, 40, 1, 4, 1000, 4000);
    CU_ASSERT(upload() && download());
    CU_ASSERT(mock.bytes_to_device == 4000 && mock.bytes_to_host == 4000 && mock.copies == 2);
}

UNIT_TEST(a_stencil_is_uploaded_once)
{
    const int64_t offsets[] = {4, 400, 404, 408, 804};
    start(100 * 400);
    for (unsigned i = 0; i < 5; i++)
        add(0, false, offsets[i], 98, 4, 98, 400);
    CU_ASSERT(upload() && download());
    CU_ASSERT(mock.bytes_to_device == 100 * 400 - 8 && mock.bytes_to_host == 0);
}

UNIT_TEST(copies_may_exceed_the_staging_buffer)
{
    enum { COUNT = 1500000, BYTES = 8 * COUNT };
    start(2 * BYTES);
    add(0, true, 0, COUNT, 8, 1, 0);
    add(1, true, BYTES, 2 * COUNT, 4, 1, 0)->exact = false;
    CU_ASSERT_FATAL(upload());
    *on_device(0, (uintptr_t)memory + BYTES - 8) = 8;
    *on_device(1, (uintptr_t)memory + 2 * BYTES - 1) = 9;
    CU_ASSERT(download());
    CU_ASSERT(memory[BYTES - 8] == 8 && memory[BYTES - 9] == 1 && memory[2 * BYTES - 1] == 9);
}

UNIT_TEST(overlapping_arrays_share_memory_and_keep_their_alignment)
{
    start(4096);
    add(0, false, 300, 100, 4, 1, 0);
    add(1, true, 500, 100, 4, 1, 0);
    add(1, false, 4000, 1, 4, 1, 0)->held = true;
    CU_ASSERT_FATAL(upload());
    CU_ASSERT_PTR_EQUAL(on_device(0, (uintptr_t)memory + 500),
                        on_device(1, (uintptr_t)memory + 500));
    CU_ASSERT_PTR_EQUAL(on_device(0, (uintptr_t)memory + 300),
                        mapping.mirrors[0]->window.buffer->bytes + 300 % 16);
    CU_ASSERT_EQUAL(mapping.mirrors[0]->store->block.bytes, 900 - 288);
}

UNIT_TEST(too_much_data_is_a_setback)
{
    start(4096);
    add(1, false, 0, INT64_C(1) << 40, 4, 1, 0)->exact = false;
    CU_ASSERT_FATAL(!upload());
    CU_ASSERT_STRING_EQUAL(setback.cause, "the device has no room for 'b'");
}

UNIT_TEST(misalignment_is_found)
{
    start(4096);
    add(0, false, 4, 10, 8, 1, 3);
    CU_ASSERT_PTR_NULL(footprint_find_misaligned(&sample.plan));
    add(1, false, 0, 10, 6, 1, 0);
    CU_ASSERT_PTR_EQUAL(footprint_find_misaligned(&sample.plan), &sample.arrays[1]);
    add(0, false, 2, 10, 4, 1, 0);
    CU_ASSERT_PTR_EQUAL(footprint_find_misaligned(&sample.plan), &sample.arrays[0]);
}
