/* ACCEL_VERIFY on host threads, with a chunk that errs on purpose when it has several iterations:
   for (i = 0; i < n; i++) { y[2 * i] += i; sum += i; last = i; } */
#include "libgomp-offload/abi-hold.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include "codegen/air/evaluate.h"

#include <math.h>
#include <stdlib.h>

void omp_set_num_threads(int count);

static const char air[] =
    "air 1\n function \"add\" {\n entry:\n"
    "%y: ptr = param #0\n %n: i64 = param #1\n %top: i64 = sub %n, i64 1\n"
    "%end: i64 = mul %n, i64 16\n level %n\n array %y, i64 1 \"y\"\n"
    "touch i1 1, i64 0, i64 0, %end, i64 0, i64 16, i64 0, %top #8 writes float exact\n"
    "counter i64 0, i64 1 #2\n"
    "%loop = loop %n, f64 0, i64 0, i32 0 level {\n body(%i: i64, %s: f64, %l: i64, %a: i32):\n"
    "  next %s, %i, i32 1\n }\n"
    "%sum: f64 = result %loop #0\n %last: i64 = result %loop #1\n %set: i32 = result %loop #2\n"
    "reduce %sum, i32 0 #3 \"sum\"\n reduce %last, i32 11, %set #4 \"last\"\n return\n }\n";

enum { Y, COUNT, COUNTER, SUM, LAST, ASSIGNED, SLOT_COUNT, N = 100 };

static struct {
    double in_elements, in_sum;
    uint64_t first_element, in_last;
} error;
static double y[2 * N];

static void chunk(uint64_t *slots, uint64_t count)
{
    bool errs = count > 1;
    double sum = air_to_double(AIR_F64, slots[SUM]) + (errs ? error.in_sum : 0);
    for (uint64_t i = slots[COUNTER]; i < slots[COUNTER] + count; i++) {
        y[2 * i] += (double)i + (errs && i >= error.first_element ? error.in_elements : 0);
        y[2 * i + 1] += errs; /* as another thread might */
        sum += (double)i - (N - 1) / 2.0;
        slots[LAST] = i + (errs ? error.in_last : 0);
        slots[ASSIGNED] = 1;
    }
    slots[SUM] = air_from_double(AIR_F64, sum);
}

static struct accel_loop loop = {ACCEL_ABI_VERSION,       3, "add.c", "add", air, .chunk = chunk,
                                 .slot_count = SLOT_COUNT};

/* Whatever the error, the sequential results must come out. */
static void launch(void)
{
    count_in_errors("accel:");
    setenv("ACCEL_DEVICE", "host", 1);
    setenv("ACCEL_VERIFY", "1", 1);
    omp_set_num_threads(2);
    for (unsigned i = 0; i < 2 * N; i++)
        y[i] = 0;
    uint64_t slots[SLOT_COUNT] = {(uintptr_t)y, N};
    CU_ASSERT_EQUAL(accel_launch(&loop, slots, 1, NULL, 0, &accel_hold), ACCEL_DONE);
    CU_ASSERT(air_to_double(AIR_F64, slots[SUM]) == 0 && slots[LAST] == N - 1);
    for (size_t i = 0; i < N; i++)
        CU_ASSERT(y[2 * i] == (double)i && y[2 * i + 1] == 1);
}

UNIT_TEST(rounding_errors_pass_even_where_numbers_cancel)
{
    error.in_elements = error.in_sum = 1e-12;
    launch();
    CU_ASSERT_EQUAL(count_in_errors("accel:"), 0);
}

UNIT_TEST(the_first_wrong_element_is_reported_once)
{
    error.in_elements = 0.5;
    error.first_element = 7;
    launch();
    launch();
    CU_ASSERT_EQUAL(count_in_errors("accel:"), 1);
    CU_ASSERT_EQUAL(count_in_errors("add.c:3: loop 'add' gives another result on host: "
                                    "'y[14]' is 7.5, and sequentially 7;"),
                    1);
}

UNIT_TEST(a_nan_is_no_rounding_error)
{
    error.in_elements = NAN;
    launch();
    CU_ASSERT_EQUAL(count_in_errors("'y[0]' is nan, and sequentially 0;"), 1);
}

UNIT_TEST(a_wrong_sum_is_reported)
{
    error.in_sum = 0.25;
    launch();
    CU_ASSERT_EQUAL(count_in_errors("'sum' is 0.5, and sequentially 0;"), 1);
}

UNIT_TEST(integers_have_no_tolerance)
{
    error.in_last = 1;
    launch();
    CU_ASSERT_EQUAL(count_in_errors("'last' is 100, and sequentially 99;"), 1);
}
