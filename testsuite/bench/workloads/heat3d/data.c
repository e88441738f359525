/* Data and reference for heat3d, which must leave the faces alone. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

#include <math.h>

static int n;
static double *in, *out;

static double expected(long index)
{
    double flow = 0;
    for (int axis = 0, stride = 1; axis < 3; axis++, stride *= n) {
        int position = (int)index / stride % n;
        if (position == 0 || position == n - 1)
            return NAN;
        flow += in[index - stride] - 2 * in[index] + in[index + stride];
    }
    return in[index] + flow / 10;
}

void workload_set_up(bool full_size)
{
    n = full_size ? 512 : 45;
    long count = (long)n * n * n;
    in = random_doubles(count, 1, 2);
    out = new_output((struct output){"out", ELEMENT_DOUBLE, count, expected, .tolerance = 1e-14});
}

void workload_call(void)
{
    heat3d(n, placed(in), placed(out));
}
