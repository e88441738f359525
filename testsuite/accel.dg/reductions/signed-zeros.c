/* A maximum written as a comparison keeps the sequential one of two zeros, and skips NaN. */
/* { dg-do run } */
#include "../show.h"

#include <math.h>

static double a[1500];

static void extremes(void)
{
    double first = -1, last = -1, kept = NAN;
#pragma accel parallel
    for (int i = 0; i < COUNT(a); i++) {
        if (a[i] > first)
            first = a[i];
        last = a[i] >= last ? a[i] : last;
        if (a[i] < kept)
            kept = a[i];
    }
    printf("%d %d %d\n", !!signbit(first), !!signbit(last), !!isnan(kept));
}

int main(void)
{
    for (int i = 0; i < COUNT(a); i++)
        a[i] = i % 3 == 1 ? NAN : i % 3 ? -0.5 : i % 2 ? 0.0 : -0.0;
    extremes();
    a[0] = 0.0, a[1497] = -0.0;
    extremes();
}
