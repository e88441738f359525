/* A search for a pivot fetches its column, and a swap its two rows: the matrix crosses once each
   way, and those about five times more. */
/* { dg-do run } */
/* { dg-max-bytes 260000 } */
#include <math.h>
#include <stdio.h>

static void factorise(int n, double a[n][n])
{
    for (int k = 0; k < n - 1; k++) {
        int pivot = k;
        for (int i = k + 1; i < n; i++)
            if (fabs(a[i][k]) > fabs(a[pivot][k]))
                pivot = i;
        for (int j = 0; j < n; j++) {
            double kept = a[k][j];
            a[k][j] = a[pivot][j];
            a[pivot][j] = kept;
        }
#pragma accel parallel
        for (int i = k + 1; i < n; i++) {
            a[i][k] /= a[k][k];
            for (int j = k + 1; j < n; j++)
                a[i][j] -= a[i][k] * a[k][j];
        }
    }
}

int main(void)
{
    enum { N = 64 };
    static double a[N][N];
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            a[i][j] = (i * 7 + j * 3) % 11 + ((i * 5 + 3) % N == j) * 500;
    factorise(N, a);
    for (int i = 0; i < N; i += 9)
        printf("%g\n", a[i][i]);
}
