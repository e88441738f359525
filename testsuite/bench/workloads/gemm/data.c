/* Data and reference for sgemm and dgemm. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

#ifdef SINGLE_PRECISION
#define ELEMENT_REAL ELEMENT_FLOAT
#define TOLERANCE 2e-5
#define random_reals random_floats
#else
#define ELEMENT_REAL ELEMENT_DOUBLE
#define TOLERANCE 1e-12
#define random_reals random_doubles
#endif

static int n;
static real *a, *b, *c;

static double expected(long index)
{
    long row = index / n;
    long column = index % n;
    long double sum = 0;
    for (long k = 0; k < n; k++)
        sum += (long double)a[row * n + k] * b[k * n + column];
    return (double)sum;
}

void workload_set_up(bool full_size)
{
    n = full_size ? 4096 : 131;
    long count = (long)n * n;
    a = random_reals(count, 1, 2);
    b = random_reals(count, 1, 2);
    c = new_output((struct output){"c", ELEMENT_REAL, count, expected, .tolerance = TOLERANCE,
                                   .sample_shift = 12});
}

void workload_call(void)
{
    gemm(n, placed(a), placed(b), placed(c));
}
