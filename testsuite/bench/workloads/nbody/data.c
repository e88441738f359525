/* Data and reference for nbody. The masses add up to about 1, and so do accelerations. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

#include <math.h>

static int n;
static float *x, *y, *z, *mass, *ax, *ay, *az;

static double squared_gap(const float *axis, long i, long j)
{
    double gap = (double)axis[j] - axis[i];
    return gap * gap;
}

static double acceleration(const float *axis, long i)
{
    double sum = 0;
    for (long j = 0; j < n; j++) {
        double squared =
            squared_gap(x, i, j) + squared_gap(y, i, j) + squared_gap(z, i, j) + SOFTENING;
        sum += mass[j] * ((double)axis[j] - axis[i]) / (squared * sqrt(squared));
    }
    return sum;
}

static double expected_x(long i)
{
    return acceleration(x, i);
}

static double expected_y(long i)
{
    return acceleration(y, i);
}

static double expected_z(long i)
{
    return acceleration(z, i);
}

static float *new_accelerations(const char *name, double (*expected)(long))
{
    return new_output(
        (struct output){name, ELEMENT_FLOAT, n, expected, .tolerance = 2e-4, .sample_shift = 7});
}

void workload_set_up(bool full_size)
{
    n = full_size ? 65536 : 1021;
    x = random_floats(n, 1, 2);
    y = random_floats(n, 1, 2);
    z = random_floats(n, 1, 2);
    mass = random_floats(n, 0.5 / n, 1.5 / n);
    ax = new_accelerations("ax", expected_x);
    ay = new_accelerations("ay", expected_y);
    az = new_accelerations("az", expected_z);
}

void workload_call(void)
{
    nbody(n, placed(x), placed(y), placed(z), placed(mass), placed(ax), placed(ay), placed(az));
}
