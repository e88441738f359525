/* Data and reference for blackscholes. */
#include "testsuite/bench/harness/workload.h"
#include "testsuite/bench/workloads/loops.h"

#include <math.h>

static int n;
static float *price, *strike, *years, *call, *put;

static double normal_below(double x)
{
    return (1 + erf(x / M_SQRT2)) / 2;
}

/* `side` is 1 for a call and -1 for a put. */
static double option_value(long i, double side)
{
    double time = years[i];
    double discounted = strike[i] * exp(-INTEREST * time);
    double spread = VOLATILITY * sqrt(time);
    double centre = log(price[i] / discounted) / spread;
    return side * (price[i] * normal_below(side * (centre + spread / 2)) -
                   discounted * normal_below(side * (centre - spread / 2)));
}

static double expected_call(long i)
{
    return option_value(i, 1);
}

static double expected_put(long i)
{
    return option_value(i, -1);
}

static float *new_values(const char *name, double (*expected)(long))
{
    return new_output(
        (struct output){name, ELEMENT_FLOAT, n, expected, .tolerance = 1e-4, .sample_shift = 5});
}

void workload_set_up(bool full_size)
{
    n = full_size ? 1 << 26 : 100003;
    price = random_floats(n, 5, 30);
    strike = random_floats(n, 1, 100);
    years = random_floats(n, 0.25, 10);
    call = new_values("call", expected_call);
    put = new_values("put", expected_put);
}

void workload_call(void)
{
    blackscholes(n, placed(price), placed(strike), placed(years), placed(call), placed(put));
}
