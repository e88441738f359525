/* A stencil on VLA parameters with a max reduction; the border must stay as it was. */
/* { dg-do run } */
/* { dg-also-on "fpga intel-cpu" } */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double sweep(int n, int m, double from[n][m], double to[n][m])
{
    double change = 0;
#pragma accel parallel collapse(2) reduction(max : change)
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++) {
            to[i][j] = 0.25 * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]);
            change = fmax(change, fabs(to[i][j] - from[i][j]));
        }
    return change;
}

int main(void)
{
    int n = 101, m = 77;
    double(*a)[m] = malloc(n * sizeof *a), (*b)[m] = malloc(n * sizeof *b);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            a[i][j] = (i * 31 + j * 17) % 64;
            b[i][j] = 1000 + i;
        }
    for (int t = 0; t < 3; t++) {
        printf("%.9g\n", sweep(n, m, a, b));
        printf("%.9g\n", sweep(n, m, b, a));
    }
    long check = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            check += (long)(4096 * (a[i][j] + b[i][j])) * ((i + 3 * j) % 13 + 1);
    printf("%ld\n", check);
    free(a);
    free(b);
    return 0;
}
