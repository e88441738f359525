/* The reference for mandelbrot. Near the set's edge, one rounding changes the count. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

#include <complex.h>

static int n;
static int *steps;

static double expected(long index)
{
    long row = index / n;
    long column = index % n;
    double complex c = (3.0 * (double)column / n - 2) + (3.0 * (double)row / n - 1.5) * I;
    double complex z = 0;
    int step = 0;
    for (; step < MANDELBROT_STEPS && creal(z * conj(z)) <= 4; step++)
        z = z * z + c;
    return step;
}

void workload_set_up(bool full_size)
{
    n = full_size ? 4096 : 131;
    steps = new_output((struct output){"steps", ELEMENT_INT, (long)n * n, expected,
                                       .wrong_share = 2e-3, .sample_shift = 6});
}

void workload_call(void)
{
    mandelbrot(n, placed(steps));
}
