/* Data and reference for triad. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

static const double scale = 3.25;
static int n;
static double *a, *b, *c;

static double expected(long i)
{
    return b[i] + scale * c[i];
}

void workload_set_up(bool full_size)
{
    n = full_size ? 1 << 27 : 100003;
    b = random_doubles(n, 1, 2);
    c = random_doubles(n, 1, 2);
    a = new_output((struct output){"a", ELEMENT_DOUBLE, n, expected, .tolerance = 1e-15});
}

void workload_call(void)
{
    triad(n, scale, placed(b), placed(c), placed(a));
}
