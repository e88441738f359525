/* Data and reference for transpose. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

static int n;
static float *in, *out;

static double expected(long index)
{
    return in[index % n * n + index / n];
}

void workload_set_up(bool full_size)
{
    n = full_size ? 8192 : 301;
    long count = (long)n * n;
    in = random_floats(count, 1, 2);
    out = new_output((struct output){"out", ELEMENT_FLOAT, count, expected, .tolerance = 0});
}

void workload_call(void)
{
    transpose(n, placed(in), placed(out));
}
