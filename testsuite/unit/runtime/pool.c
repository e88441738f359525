/* The reuse of device memory. */
#include "libgomp-offload/pool.h"
#include "libgomp-offload/support.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <stdlib.h>
#include <unistd.h>

static const struct device_limits limits = {.memory_bytes = 1000000,
                                            .max_allocation_bytes = 600000};
static struct pool pool;
static const char *error;

static void use(uint64_t bytes)
{
    struct pool_block block = pool_take(&pool, bytes, &error);
    CU_ASSERT(block.buffer && block.buffer->size >= bytes);
    pool_give_back(&pool, block);
}

UNIT_TEST(blocks_of_about_the_size_are_reused)
{
    pool_start(&pool, &mock_driver, NULL, &limits);
    use(1000);
    use(900);
    CU_ASSERT_EQUAL(mock.allocations, 1);
    use(10);
    use(1001);
    CU_ASSERT_EQUAL(mock.allocations, 3);
}

UNIT_TEST(idle_memory_makes_way)
{
    pool_start(&pool, &mock_driver, NULL, &limits);
    mock.room = 5000;
    use(3000);
    use(4000);
    CU_ASSERT_EQUAL(mock.room, 1000);
    CU_ASSERT_PTR_NULL(pool_take(&pool, 6000, &error).buffer);
    CU_ASSERT_STRING_EQUAL(error, "the mock refuses");
    CU_ASSERT(mock.room == 5000 && pool.used_bytes == 0);
}

UNIT_TEST(limits_hold_even_if_the_driver_would_agree)
{
    pool_start(&pool, &mock_driver, NULL, &limits);
    CU_ASSERT_PTR_NULL(pool_take(&pool, 600001, &error).buffer);
    CU_ASSERT_PTR_NOT_NULL(pool_take(&pool, 600000, &error).buffer);
    CU_ASSERT_PTR_NULL(pool_take(&pool, 400001, &error).buffer);
    CU_ASSERT_PTR_NULL(error);
}

UNIT_TEST(growing_sizes_do_not_pile_up)
{
    pool_start(&pool, &mock_driver, NULL, &limits);
    mock.room = 100 * limits.memory_bytes;
    for (uint64_t bytes = 1; bytes < 200000; bytes += 199)
        use(bytes);
    CU_ASSERT(100 * limits.memory_bytes - mock.room < limits.memory_bytes / 2);
}

UNIT_TEST(spare_bytes_do_not_crowd_out_the_next_block)
{
    pool_start(&pool, &mock_driver, NULL, &limits);
    use(600000);
    CU_ASSERT_PTR_NOT_NULL(pool_take(&pool, 490000, &error).buffer);
    CU_ASSERT_PTR_NOT_NULL(pool_take(&pool, 490000, &error).buffer);
}

static uint64_t memory_left_by(const char *limit)
{
    int ends[2];
    struct device_limits large = {.memory_bytes = 1ULL << 50, .max_allocation_bytes = 1ULL << 50};
    if (pipe(ends) == 0 && fork() == 0) {
        setenv("ACCEL_MEMORY_LIMIT", limit, 1);
        pool_obey_limit(&large);
        _exit(write(ends[1], &large, sizeof large) != sizeof large);
    }
    CU_ASSERT_EQUAL(read(ends[0], &large, sizeof large), sizeof large);
    CU_ASSERT_EQUAL(large.max_allocation_bytes, large.memory_bytes);
    return large.memory_bytes;
}

UNIT_TEST(the_limit_takes_units)
{
    count_in_errors("accel:");
    CU_ASSERT_EQUAL(memory_left_by("4097"), 4097);
    CU_ASSERT_EQUAL(memory_left_by("64k"), 64 << 10);
    CU_ASSERT_EQUAL(memory_left_by(" 512M "), 512 << 20);
    CU_ASSERT_EQUAL(memory_left_by("1.5 GiB"), 3 << 29);
    CU_ASSERT_EQUAL(memory_left_by("2tb"), 2ULL << 40);
    CU_ASSERT_EQUAL(memory_left_by("99999999999999999999G"), 1ULL << 50);
    CU_ASSERT_EQUAL(count_in_errors("accel:"), 0);
}

UNIT_TEST(a_bad_limit_is_reported_and_ignored)
{
    const char *bad[] = {"0", "-1", "G", "lots", "4X", "4MM", "1e9", "1,5G", "0.1"};
    count_in_errors("accel:");
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        CU_ASSERT_EQUAL(memory_left_by(bad[i]), 1ULL << 50);
    CU_ASSERT_EQUAL(count_in_errors("is not understood; use a number of bytes"), COUNT_OF(bad));
}
