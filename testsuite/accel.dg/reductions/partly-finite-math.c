/* A callee that assumes there is no NaN must not change what its caller does with one. */
/* { dg-do run } */
/* { dg-runs-on device seq } */
/* { dg-stderr "only some of its functions assume" } */
#include "../show.h"

#include <math.h>

enum { N = 10000 };
static double values[N], ramp[N];

__attribute__((optimize("fast-math"))) static double height(int i)
{
    return 1 + 0.5 * i;
}

int main(void)
{
    FILL(values, 1);
    values[5] = 1e9;
    values[6000] = NAN;
    double latest = 0, peak = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++) { /* { dg-warning "only some of its functions assume" } */
        ramp[i] = height(i);
        latest = latest > values[i] ? latest : values[i];
    }
#pragma accel parallel
    for (int i = 0; i < N; i++)
        peak = fmax(peak, values[i] + height(i));
    printf("%g %g\n", latest, peak);
}
