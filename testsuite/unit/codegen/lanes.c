/* How many threads share a row. */
#include "testsuite/unit/codegen/simulate.h"
#include "testsuite/unit/unit.h"

/* Folds each row of a matrix. `fold` makes %new from %old and %element. */
#define ROWS(fold)                                                                                 \
    "air 1\n function \"rows\" {\n entry:\n"                                                       \
    "%a: ptr = param #0\n %y: ptr = param #1\n %m: i64 = param #2\n %n: i64 = param #3\n"          \
    "level %m #0\n array %a, i64 0 \"a\"\n array %y, i64 1 \"y\"\n"                                \
    "%rows = loop %m #0 parallel level {\n in_i(%i: i64):\n %row: i64 = mul %i, %n fits\n"         \
    "  %columns = loop %n, f32 0 distinct {\n in_j(%j: i64, %old: f32):\n"                         \
    "    %index: i64 = add %j, %row fits\n %at: i64 = mul %index, i64 4\n"                         \
    "    %element: f32 = load %a, %at #4\n" fold "\n next %new\n }\n"                              \
    "  %total: f32 = result %columns\n %to: i64 = mul %i, i64 4\n store %y, %to, %total #4\n"      \
    "  next\n }\n return\n }\n"

static const char sums[] = ROWS("%new: f32 = fadd %old, %element");
static const char maxima[] =
    ROWS("%wins: i1 = flt %old, %element\n %new: f32 = select %wins, %element, %old");

static unsigned count_lanes(const char *nest, uint64_t rows, uint64_t columns)
{
    struct plan *plan = simulate_plan(nest, (uint64_t[]){0, 0, rows, columns});
    struct launch_facts facts = {.parallel_levels = 1};
    struct kernel_shape shape = schedule_shape(plan, &facts, &schedule_default_limits);
    simulate_free(plan);
    return shape.variant.blocking.lanes;
}

UNIT_TEST(long_rows_get_lanes_for_several_waves_of_groups)
{
    CU_ASSERT_EQUAL(count_lanes(sums, 10000, 10000), 256);
    CU_ASSERT_EQUAL(count_lanes(sums, 40000, 10000), 64);
    CU_ASSERT_EQUAL(count_lanes(sums, 100000, 10000), 32);
}

UNIT_TEST(short_rows_get_no_more_than_a_warp)
{
    CU_ASSERT_EQUAL(count_lanes(sums, 10000, 1000), 32);
}

UNIT_TEST(ordered_totals_get_lanes_only_to_fill_the_device)
{
    CU_ASSERT_EQUAL(count_lanes(maxima, 10000, 10000), 32);
    CU_ASSERT_EQUAL(count_lanes(maxima, 1000, 10000), 256);
}
