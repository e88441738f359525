/* Each group counts in bins of its own, also beside a scalar sum, and in the middle of an array. */
/* { dg-do run } */
/* { dg-launches 2 "local #(32768|16384|8192)" } */
/* { dg-skip-oclgrind "its local memory is too small for bins" } */
#include "matrices.h"

enum { COUNT = 1200007 };

int main(void)
{
    unsigned char *bytes = malloc(COUNT);
    for (int i = 0; i < COUNT; i++)
        bytes[i] = i * 2654435761U >> 13;
    int *bins = NEW(int, 256, 1);
    long *weights = NEW(long, 2000, 2), total = 0;
#pragma accel parallel
    for (int i = 0; i < COUNT; i++)
        bins[bytes[i]]++;
    SHOW(bins, 256);
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        total += bytes[i];
        weights[1000 + bytes[i]] -= 5000000000;
        if (i % 3 == 0)
            bins[bytes[i] / 2] += i % 5;
    }
    SHOW(bins, 256);
    SHOW(weights, 2000);
    printf("%ld\n", total);
}
