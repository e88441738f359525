/* A `long double` or an `__int128` from outside the loop fits no slot, but must reach it. */
/* { dg-do run } */
/* { dg-runs-on host } */
/* { dg-stderr "runs on host threads: " device } */
#include "../show.h"

static double y[40];

__attribute__((noipa)) static void scale(int n, long double step, __int128 wide)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        y[i] = (double)(step * i) + (long)(wide * i >> 64); /* { dg-warning "host threads" } */
}

int main(void)
{
    scale(COUNT(y), 0.25L, (__int128)3 << 70);
    SHOW(y);
}
