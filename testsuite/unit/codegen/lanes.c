/* How many threads share a row. */
#include "testsuite/unit/codegen/simulate.h"
#include "testsuite/unit/unit.h"

/* Folds each row of a matrix. `fold` ends an iteration on %element, and `finish` makes %total. */
#define ROWS(starts, carried, fold, finish)                                                        \
    "air 1\n function \"rows\" {\n entry:\n"                                                       \
    "%a: ptr = param #0\n %y: ptr = param #1\n %m: i64 = param #2\n %n: i64 = param #3\n"          \
    "level %m #0\n array %a, i64 0 \"a\"\n array %y, i64 1 \"y\"\n"                                \
    "%rows = loop %m #0 parallel level {\n in_i(%i: i64):\n %row: i64 = mul %i, %n fits\n"         \
    "  %columns = loop %n, " starts " distinct {\n in_j(%j: i64, " carried "):\n"                  \
    "    %index: i64 = add %j, %row fits\n %at: i64 = mul %index, i64 4\n"                         \
    "    %element: f32 = load %a, %at #4\n" fold "\n }\n" finish "\n"                              \
    "  %to: i64 = mul %i, i64 4\n store %y, %to, %total #4\n next\n }\n return\n }\n"

/* `fold` makes %new from %old and %element. */
#define ONE_TOTAL(fold)                                                                            \
    ROWS("f32 0", "%old: f32", fold "\n next %new", "%total: f32 = result %columns")

static const char sums[] = ONE_TOTAL("%new: f32 = fadd %old, %element");
static const char maxima[] =
    ONE_TOTAL("%wins: i1 = flt %old, %element\n %new: f32 = select %wins, %element, %old");
static const char two_moments[] =
    ROWS("f32 0, f32 0", "%old1: f32, %old2: f32",
         "%square: f32 = fmul %element, %element\n"
         "%new1: f32 = fadd %old1, %element\n %new2: f32 = fadd %old2, %square\n next %new1, %new2",
         "%first: f32 = result %columns #0\n %second: f32 = result %columns #1\n"
         "%total: f32 = fadd %first, %second");
static const char three_moments[] =
    ROWS("f32 0, f32 0, f32 0", "%old1: f32, %old2: f32, %old3: f32",
         "%square: f32 = fmul %element, %element\n %cube: f32 = fmul %square, %element\n"
         "%new1: f32 = fadd %old1, %element\n %new2: f32 = fadd %old2, %square\n"
         "%new3: f32 = fadd %old3, %cube\n next %new1, %new2, %new3",
         "%first: f32 = result %columns #0\n %second: f32 = result %columns #1\n"
         "%third: f32 = result %columns #2\n %both: f32 = fadd %first, %second\n"
         "%total: f32 = fadd %both, %third");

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

UNIT_TEST(more_than_two_totals_get_lanes_only_to_fill_the_device)
{
    CU_ASSERT_EQUAL(count_lanes(two_moments, 10000, 10000), 256);
    CU_ASSERT_EQUAL(count_lanes(three_moments, 10000, 10000), 32);
    CU_ASSERT_EQUAL(count_lanes(three_moments, 1000, 10000), 256);
}
