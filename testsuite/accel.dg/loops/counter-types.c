/* Counters of every integer type, in both directions, and their final values. */
/* { dg-do run } */
#include "../show.h"

static int a[1000];

static void count(int n, unsigned u, size_t z, long step)
{
    signed char c;
    unsigned short s;
    unsigned v;
    size_t k;
    long l;
#pragma accel parallel
    for (c = -100; c < 100; c += 3)
        a[c + 100] += c;
#pragma accel parallel
    for (s = (unsigned short)n; s > 10; s--)
        a[s] += s;
#pragma accel parallel
    for (v = 3; v <= u; v += 5)
        a[v] ^= (int)v;
#pragma accel parallel
    for (k = z; k-- > 0;)
        a[k] += (int)k;
#pragma accel parallel
    for (l = n; l >= 0; l -= step)
        a[l] *= 3;
#pragma accel parallel
    for (int i = 0; i != n; ++i)
        a[i] -= 2;
#pragma accel parallel
    for (int i = 0; n > 2 * i + 1; i++)
        a[2 * i + 1] += a[2 * i];
    printf("%d %d %u %zu %ld\n", c, s, v, k, l);
    SHOW(a);
}

int main(void)
{
    FILL(a, 1);
    count(999, 777, 640, 7);
    count(0, 0, 0, 1);
    count(12, 3, 1, 100);
}
