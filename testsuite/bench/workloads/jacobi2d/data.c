/* Data and reference for jacobi2d, which must leave the border alone. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

#include <math.h>

static int n;
static double *in, *out;

static double expected(long index)
{
    long row = index / n;
    long column = index % n;
    if (row == 0 || row == n - 1 || column == 0 || column == n - 1)
        return NAN;
    const double *centre = &in[index];
    return (centre[-n] + centre[-1] + centre[0] + centre[1] + centre[n]) / 5;
}

void workload_set_up(bool full_size)
{
    n = full_size ? 8192 : 301;
    long count = (long)n * n;
    in = random_doubles(count, 1, 2);
    out = new_output((struct output){"out", ELEMENT_DOUBLE, count, expected, .tolerance = 1e-14});
}

void workload_call(void)
{
    jacobi2d(n, placed(in), placed(out));
}
