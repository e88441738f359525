/* A NaN in a later batch hands the rest to the host, which adds nothing twice. Data that every
   iteration needs, and that does not fit, keeps a loop on the host from the start. */
/* { dg-do run } */
/* { dg-env "ACCEL_MEMORY_LIMIT=16K" } */
/* { dg-runs-on host } */
/* { dg-stderr "finishes on the host: a NaN makes the maximum 'most' depend" device } */
/* { dg-stderr "runs on host threads: the device has no room for 'x'.*raise ACCEL_MEMORY_LIMIT" device } */
#include <math.h>
#include <stdio.h>

enum { N = 6000 };
static float x[N], y[N];

int main(void)
{
    float most = 0, total = 0;
    for (int i = 0; i < N; i++)
        x[i] = (float)((N - i) / 7), y[i] = 1;
    x[4000] = NAN;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        y[i] += 2;
        total += y[i];
        most = most > x[i] ? most : x[i];
    }
    printf("%g %g\n", most, total);
    x[4000] = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        y[i] += x[i % 2] + x[N - 1 - i % 3];
    total = 0;
    for (int i = 0; i < N; i++)
        total += y[i] / 64;
    printf("%g\n", total);
}
