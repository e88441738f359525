/* Data and reference for blur. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

enum { WEIGHT_COUNT = BLUR_WIDTH * BLUR_WIDTH };

static int n;
static long padded;
static float *in, *weights, *out;

static double expected(long index)
{
    const float *corner = &in[index / n * padded + index % n];
    double sum = 0;
    for (int k = 0; k < WEIGHT_COUNT; k++)
        sum += (double)weights[k] * corner[k / BLUR_WIDTH * padded + k % BLUR_WIDTH];
    return sum;
}

void workload_set_up(bool full_size)
{
    n = full_size ? 4096 : 131;
    padded = n + BLUR_WIDTH - 1;
    in = random_floats(padded * padded, 1, 2);
    weights = random_floats(WEIGHT_COUNT, 1, 2);
    out = new_output((struct output){"out", ELEMENT_FLOAT, (long)n * n, expected, .tolerance = 1e-5,
                                     .sample_shift = 6});
}

void workload_call(void)
{
    blur(n, placed(in), placed(weights), placed(out));
}
