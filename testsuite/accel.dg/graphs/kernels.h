/* The few loops that all tests of graphs share. */
#include <stdio.h>

enum { N = 200 };

static void mix(unsigned *out, const unsigned *a, const unsigned *b, unsigned k, int n)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        out[i] = a[i] * 3 + b[i] + k;
}

static void fill(unsigned *a, unsigned seed)
{
    for (int i = 0; i < N; i++)
        a[i] = seed * 31 + i * i;
}

static void show(const unsigned *a)
{
    unsigned check = 0;
    for (int i = 0; i < N; i++)
        check = check * 33 + a[i];
    printf("%u\n", check);
}
