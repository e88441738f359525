/* Old-style code: counters and the accumulator declared at the top, flat arrays, one pragma. */
/* { dg-do run } */
#include <stdio.h>
#include <stdlib.h>

static void multiply(int n, int m, int p, const double *a, const double *b, double *c)
{
    int i, j, k;
    double sum;
#pragma accel parallel
    for (i = 0; i < n; i++)
        for (j = 0; j < p; j++) {
            sum = 0;
            for (k = 0; k < m; k++)
                sum += a[i * m + k] * b[k * p + j];
            c[i * p + j] = sum;
        }
    printf("i=%d\n", i);
}

int main(void)
{
    int n = 67, m = 131, p = 93;
    double *a = malloc(sizeof *a * n * m), *b = malloc(sizeof *b * m * p);
    double *c = malloc(sizeof *c * n * p);
    for (int i = 0; i < n * m; i++)
        a[i] = i % 7;
    for (int i = 0; i < m * p; i++)
        b[i] = i % 11 - 3;
    multiply(n, m, p, a, b, c);
    long check = 0;
    for (int i = 0; i < n * p; i++)
        check += (long)c[i] * (i % 89 + 1);
    printf("%ld\n", check);
    free(a);
    free(b);
    free(c);
    return 0;
}
