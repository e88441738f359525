/* Tiles and packed rows that are one element too long. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "runs sequentially" } */
#include "../show.h"

static int a[200];

__attribute__((noipa)) static void spill(int n, int size, int extra, int *x)
{
#pragma accel parallel
    for (int start = 0; start < n; start += size)
        for (int i = start; i < start + size + extra && i < n; i++)
            x[i] = 3 * x[i] + start;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i + extra; j++)
            x[i * (i + 1) / 2 + j] = i;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = i; j < n + extra; j++)
            x[i * n - i * (i + 1) / 2 + j] = i;
}

int main(void)
{
    FILL(a, 1);
    spill(13, 5, 1, a);
    SHOW(a);
}
