/* Pointers as counters, and further counters that move with the first. */
/* { dg-do run } */
#include "../show.h"

static short from[900], to[900];

static void copy(const short *in, short *out, int n, int columns)
{
    const short *p;
    int back = n, packed = 0;
#pragma accel parallel
    for (p = in; p < in + n; p++)
        *out++ = (short)(*p + --back);
    printf("%d %d %d\n", (int)(p - in), (int)(out - to), back);
#pragma accel parallel
    for (short *q = to + n; q != to; q--)
        q[-1] += (short)(q - to);
#pragma accel parallel
    for (int i = 0; i < 10; i++)
        for (int j = 0; j < columns; j++)
            to[packed++] += from[j * 10 + i];
    printf("%d\n", packed);
}

int main(void)
{
    FILL(from, 2);
    copy(from, to, 811, 37);
    SHOW(to);
}
