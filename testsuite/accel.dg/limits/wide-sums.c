/* Sums of 64 bits need no atomics of that size, nor floats that follow IEEE 754. */
/* { dg-do run } */
/* { dg-also-on "no-64-bit-atomics level-zero-no-64-bit-atomics rounds-toward-zero groups-of-3 fpga" } */
#include <stdio.h>

enum { N = 1000, BINS = 7 };

int main(void)
{
    static long bins[BINS];
    long total = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        bins[i * i % BINS] += 0xffffffffL * (i - 300);
        total += 0xffffffffL * i;
    }
    printf("%ld %ld %ld %ld\n", total, bins[0], bins[1], bins[4]);
}
