/* A callee that updates an accumulator is copied into the chunk. Its blocks must not pile up. */
/* { dg-do run } */
/* { dg-skip-oclgrind "too long" } */
#include "../show.h"

#include <alloca.h>

enum { N = 1000000 };
static unsigned keys[N], bins[16];

static void count(unsigned key, int length)
{
    unsigned *weights = alloca(length * sizeof *weights);
    for (int k = 0; k < length; k++)
        weights[k] = key + k;
    bins[key] += weights[key % length];
}

__attribute__((noipa)) static void count_all(int length)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        count(keys[i] & 15, length);
}

int main(void)
{
    FILL(keys, 1);
    count_all(16);
    SHOW(bins);
}
