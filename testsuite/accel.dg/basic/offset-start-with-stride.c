/* A non-zero start together with a step above one; <= bounds; size_t and negative counters. */
/* { dg-do run } */
#include <stddef.h>
#include <stdio.h>

#define N 1000
static int v[N];

static void show(void)
{
    unsigned sum = 0;
    for (int i = 0; i < N; i++)
        sum = sum * 31 + (unsigned)v[i];
    printf("%u\n", sum);
}

static void mark(int *a, size_t first, size_t last, size_t step)
{
#pragma accel parallel
    for (size_t i = first; i <= last; i += step)
        a[i] += (int)(i * step);
}

int main(void)
{
    for (int i = 0; i < N; i++)
        v[i] = (i * 7) % 113;

#pragma accel parallel
    for (int i = 5; i < N; i += 3)
        v[i] = 2 * v[i] + i;
    show();

#pragma accel parallel
    for (int i = -490; i <= 490; i += 7)
        v[i + 500] -= i;
    show();

    mark(v, 9, N - 1, 10);
    mark(v, 13, 900, 64);
    mark(v, 77, 77, 5000);
    show();
    return 0;
}
