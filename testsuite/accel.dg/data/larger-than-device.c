/* 32 MB of data through 4 MB of device memory, with neighbours and a reduction. */
/* { dg-do run } */
/* { dg-skip-oclgrind "too large to simulate" } */
/* { dg-env "ACCEL_MEMORY_LIMIT=4M" } */
/* { dg-max-bytes 32400000 } */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    long n = 4000037, total = 0;
    int *in = malloc(n * sizeof *in), *out = calloc(n, sizeof *out);
    for (long i = 0; i < n; i++)
        in[i] = i * 13 % 1021;
#pragma accel parallel reduction(+ : total)
    for (long i = 2; i < n - 2; i++) {
        out[i] = in[i - 2] + in[i] * 2 + in[i + 2];
        total += out[i];
    }
    long check = 0;
    for (long i = 0; i < n; i++)
        check += out[i] * (i % 61 + 1);
    printf("%ld %ld\n", total, check);
    free(in);
    free(out);
    return 0;
}
