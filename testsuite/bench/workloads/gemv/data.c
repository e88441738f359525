/* Data and reference for gemv. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

static int n;
static double *a, *x, *y;

static double expected(long row)
{
    long double sum = 0;
    for (int j = 0; j < n; j++)
        sum += (long double)a[row * n + j] * x[j];
    return (double)sum;
}

void workload_set_up(bool full_size)
{
    n = full_size ? 16384 : 301;
    a = random_doubles((long)n * n, 1, 2);
    x = random_doubles(n, 1, 2);
    y = new_output((struct output){"y", ELEMENT_DOUBLE, n, expected, .tolerance = 1e-12});
}

void workload_call(void)
{
    gemv(n, placed(a), placed(x), placed(y));
}
