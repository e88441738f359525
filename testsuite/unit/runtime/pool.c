/* The reuse of device memory. */
#include "libgomp-offload/pool.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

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
