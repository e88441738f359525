/* A _BitInt wraps at its own width, and the bits beyond that may hold anything. */
/* { dg-do run } */
/* { dg-needs-gcc 14 } */
/* { dg-additional-options "-std=gnu23" } */
#include "../show.h"

#include <string.h>

enum { N = 600 };

static _BitInt(5) tiny[N];
static _BitInt(17) small[N];
static unsigned _BitInt(37) large[N];
static struct [[gnu::packed]] {
    char tag;
    _BitInt(17) unaligned;
    _BitInt(12) field : 9;
} records[N];
static long out[N];

static void with_padding(void)
{
    memset(tiny, 0x65, sizeof tiny);
    memset(small, 0xa4, sizeof small);
    memset(large, 0xa5, sizeof large);
    memset(records, 0x5b, sizeof records);
#pragma accel parallel
    for (int i = 0; i < N; i++)
        out[i] = tiny[i] + small[i] + (long)large[i] + records[i].unaligned + records[i].field;
    SHOW(out);
}

static void with_wrapping(void)
{
    unsigned _BitInt(9) sum = 0;
    _BitInt(17) highest = -60000;
#pragma accel parallel
    for (unsigned _BitInt(11) i = 0; i < N; i++) {
        small[i] = i * 777;
        large[i] *= (unsigned _BitInt(37))i * 123456789;
        out[i] = small[i] / 3 + (long)(large[i] >> 3) + __builtin_clzg(large[i], 37);
        sum += (unsigned _BitInt(9))i;
        if (small[i] > highest)
            highest = small[i];
    }
    printf("%d %d\n", (int)sum, (int)highest);
    SHOW(out);
}

int main(void)
{
    with_padding();
    with_wrapping();
}
