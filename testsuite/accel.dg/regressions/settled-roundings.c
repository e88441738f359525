/* These tests and subscripts come out the same whether or not the host fuses, so the loops run. */
/* { dg-do run } */
/* { dg-additional-options "-march=native" } */
#include "../show.h"

#include <math.h>

enum { N = 2000 };
static int values[2 * N], results[N], bins[N];

__attribute__((noipa)) static void guard(double x, double y)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        if (sqrt(x * x + y * y) > 1e-12 && fabs(x * x - y * y) > 1e-12)
            results[i] += values[i];
#pragma accel parallel
    for (int i = 0; i < N; i++)
        if (sin(x * y + 1) > 0 && pow(1 + x * x, 1.5) > 1.1)
            results[i] += values[i];
}

__attribute__((noipa)) static void shift(double x, double y)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        results[i] += values[i + (int)sqrt(x * x + y * y)] + values[i + (int)round(x * y + 1)];
#pragma accel parallel
    for (int i = 0; i < N; i++)
        bins[(int)(values[i] * pow(x * y + 1, -0.5))]++;
}

int main(void)
{
    FILL(values, 1);
    guard(3, 4);
    shift(3, 4);
    SHOW(results);
    SHOW(bins);
}
