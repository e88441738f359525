/* Real times complex matrices whose rows are allocated one by one; all three loops marked. */
/* { dg-do run } */
#include <complex.h>
#include <stdio.h>
#include <stdlib.h>

static void multiply(int n, int m, int p, double **a, double complex **b, double complex **c)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
#pragma accel parallel
        for (int j = 0; j < p; j++) {
            double complex sum = 0;
#pragma accel parallel
            for (int k = 0; k < m; k++)
                sum += a[i][k] * b[k][j] * b[k][j];
            c[i][j] = sum;
        }
}

int main(void)
{
    enum { N = 3, M = 4, P = 16763 };
    double *a[N];
    double complex *b[M], *c[N];
    for (int i = 0; i < N; i++) {
        a[i] = malloc(M * sizeof **a);
        c[i] = malloc(P * sizeof **c);
        for (int k = 0; k < M; k++)
            a[i][k] = i + 2 * k + 1;
    }
    for (int k = 0; k < M; k++) {
        b[k] = malloc(P * sizeof **b);
        for (int j = 0; j < P; j++)
            b[k][j] = j % 13 + (k + j % 5) * I;
    }
    multiply(N, M, P, a, b, c);
    for (int i = 0; i < N; i++) {
        long re = 0, im = 0;
        for (int j = 0; j < P; j++) {
            re += (long)creal(c[i][j]) * (j % 31 + 1);
            im += (long)cimag(c[i][j]) * (j % 31 + 1);
        }
        printf("%ld %ld\n", re, im);
        free(a[i]), free(c[i]);
    }
    for (int k = 0; k < M; k++)
        free(b[k]);
    return 0;
}
