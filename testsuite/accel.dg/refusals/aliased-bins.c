/* The bins that the loop adds to are also its input. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "'bins' overlaps 'values'" } */
#include "../show.h"

static int a[64];

__attribute__((noipa)) static void histogram(const int *values, int *bins)
{
#pragma accel parallel
    for (int i = 0; i < 64; i++)
        bins[values[i] & 63]++;
}

int main(void)
{
    FILL(a, 20);
    histogram(a, a);
    SHOW(a);
}
