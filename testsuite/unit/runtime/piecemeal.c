/* What host code costs when it comes for resident data in many small pieces. */
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/mapping.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

enum { ROWS = 8000, ROW_BYTES = 512, FEW_ROWS = 1000, WRITTEN = 7 };

static unsigned char grid[ROWS][ROW_BYTES];

/* As a kernel would. */
static void write_on_device(void *start, uint64_t bytes)
{
    struct channel channel = {.place = "", .setback = &(struct setback){0}};
    struct box range = box_of_range("grid", (uintptr_t)start, (uintptr_t)start + bytes);
    struct mapping mapping = mapping_open(mock_device(0), footprint_of_copy(&range, NULL), false);
    CU_ASSERT_FATAL(mapping_supply(&mapping, &channel));
    struct window window = mapping_window(&mapping, &range);
    memset(window.buffer->bytes + (range.start - window.base), WRITTEN, bytes);
    mapping_commit(&mapping);
    mapping_close(&mapping);
}

static size_t count_mirrors(void)
{
    return residence_of_thread()->holdings.mirrors.count;
}

/* Returns how many were as the device left them. */
static unsigned read_row_starts(unsigned first, unsigned end)
{
    unsigned fresh = 0;
    for (unsigned row = first; row < end; row++) {
        accel_hold_access(grid[row], 1, ACCEL_READS, "");
        fresh += grid[row][0] == WRITTEN;
    }
    return fresh;
}

UNIT_TEST(many_small_reads_end_in_one_copy)
{
    write_on_device(grid, sizeof grid);
    CU_ASSERT_EQUAL(read_row_starts(0, FEW_ROWS), FEW_ROWS);
    CU_ASSERT_EQUAL(mock.bytes_to_host, FEW_ROWS);
    CU_ASSERT_EQUAL(read_row_starts(FEW_ROWS, ROWS), ROWS - FEW_ROWS);
    CU_ASSERT(mock.bytes_to_host == sizeof grid && mock.copies < ROWS / 2);
}

UNIT_TEST(many_scattered_writes_bring_the_array_home)
{
    write_on_device(grid, sizeof grid);
    for (unsigned row = 0; row < ROWS; row++) {
        accel_hold_access(grid[row], 1, ACCEL_WRITES, "");
        grid[row][0] = 1;
        if (row == FEW_ROWS)
            CU_ASSERT(count_mirrors() == 1 && mock.bytes_to_host == 0);
    }
    CU_ASSERT_EQUAL(count_mirrors(), 0);
    for (unsigned row = 0; row < ROWS; row++)
        CU_ASSERT_FATAL(grid[row][0] == 1 && grid[row][1] == WRITTEN);
}

UNIT_TEST(writing_row_after_row_fetches_nothing)
{
    write_on_device(grid, sizeof grid);
    for (unsigned row = 0; row < ROWS; row++)
        accel_hold_access(grid[row], ROW_BYTES, ACCEL_WRITES, "");
    accel_hold_release("");
    CU_ASSERT_EQUAL(mock.bytes_to_host, 0);
}

UNIT_TEST(many_small_copies_leave_the_device)
{
    write_on_device(grid, sizeof grid / 2);
    for (unsigned row = 0; row < ROWS / 2; row++)
        accel_hold_copy(grid[ROWS / 2 + row], grid[row], ROW_BYTES, "");
    CU_ASSERT_EQUAL(grid[ROWS - 1][0], WRITTEN);
    CU_ASSERT_EQUAL(read_row_starts(0, ROWS), ROWS);
}

UNIT_TEST(a_limit_may_pass_the_end_of_memory)
{
    write_on_device(grid, sizeof grid);
    accel_hold_access(grid[1], UINT64_MAX, ACCEL_READS, "");
    CU_ASSERT(grid[0][0] == 0 && grid[1][0] == WRITTEN);
}
