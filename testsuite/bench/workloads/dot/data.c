/* Data and reference for dot. The sum is returned to the host, so it is never placed. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

static int n;
static double *x, *y, *sum;
static double reference;

static double expected(long index)
{
    (void)index;
    return reference;
}

static double precise_dot(void)
{
    long double total = 0;
#pragma omp parallel for reduction(+ : total)
    for (int i = 0; i < n; i++)
        total += (long double)x[i] * y[i];
    return (double)total;
}

void workload_set_up(bool full_size)
{
    n = full_size ? 1 << 27 : 100003;
    x = random_doubles(n, 1, 2);
    y = random_doubles(n, 1, 2);
    reference = precise_dot();
    sum = new_output((struct output){"sum", ELEMENT_DOUBLE, 1, expected, .tolerance = 1e-10});
}

void workload_call(void)
{
    *sum = dot(n, placed(x), placed(y));
}
