/* -2 + 10 * 0.3 is 1 as written, and just under 1 if fused. Host threads may do either. */
/* { dg-do run } */
/* { dg-additional-options "-march=native" } */
/* { dg-runs-on device seq } */
/* { dg-stderr "depends on how a floating-point expression is rounded" } */
#include "../show.h"

enum { N = 4000 };
static double sums[64];
static int cells[N];

__attribute__((noipa)) static void deposit(double start, double step, double interval)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        sums[(int)(start + step * interval) * 4 + (i & 3)] += 1;
}

__attribute__((noipa)) static void withdraw(double start, double step, double interval)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        double back = -(step * interval);
        cells[i * (int)(start - back)] += 1;
    }
}

/* This bound is exact, however it is computed. */
__attribute__((noipa)) static void mark(int count)
{
#pragma accel parallel
    for (int i = 0; i < (int)(0.5 * count + 0.5); i++)
        cells[i] = i;
}

int main(void)
{
    deposit(-2, 10, 0.3);
    double total = 0;
    for (int i = 0; i < COUNT(sums); i++)
        total += sums[i];
    printf("%g\n", total);
    withdraw(-2, 10, 0.3);
    SHOW(cells);
    mark(2001);
    SHOW(cells);
}
