/* Fast math takes out a factor, or cancels terms or functions. Each stride is then 0 or 1. */
/* { dg-do run } */
/* { dg-additional-options "-ffast-math" } */
/* { dg-runs-on seq } */
/* { dg-stderr "depends on how a floating-point expression is rounded" } */
#include "../show.h"

#include <math.h>

enum { N = 4000 };
static int cells[N];

__attribute__((noipa)) static void count(double step, double interval, double five)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        cells[i * (int)(step * interval + interval)] += 1;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        cells[i * (5 - (int)exp(log(five)))] += 1;
}

/* As written this is the sum's rounding error, which GCC takes to be 0. */
__attribute__((noipa)) static void compensate(double one, double other)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        double sum = one + other, part = sum - one, error = part - other;
        cells[fabs(error) > 0 ? i : 0] += 1;
    }
}

int main(void)
{
    count(48, 1.0 / 49, 5);
    compensate(1, 0.1);
    SHOW(cells);
}
