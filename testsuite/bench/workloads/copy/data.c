/* Data for the device copy, which measures the bandwidth ceiling. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

static int n;
static double *in, *out;

static double expected(long i)
{
    return in[i];
}

void workload_set_up(bool full_size)
{
    n = full_size ? 1 << 27 : 100003;
    in = random_doubles(n, 1, 2);
    out = new_output((struct output){"out", ELEMENT_DOUBLE, n, expected, .tolerance = 0});
}

void workload_call(void)
{
    copy(n, placed(in), placed(out));
}
