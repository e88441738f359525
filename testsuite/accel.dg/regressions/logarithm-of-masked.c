/* The least of the scanned numbers has no logarithm, so it gives the subscript no bound. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "runs sequentially: .*table" } */
#include "../show.h"

#include <math.h>

enum { N = 40, BINS = 5000 };

static void look_up(int n, const int *valid, const double *x, const double *table, double *y)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (valid[i])
            y[i] = table[(int)(log(x[i]) * 1000)];
}

int main(void)
{
    static double x[N], y[N], table[BINS];
    static int valid[N];
    FILL(table, 1);
    for (int i = 0; i < N; i++) {
        valid[i] = i % 4;
        x[i] = valid[i] ? i + 1 : -1;
    }
    look_up(N, valid, x, table, y);
    SHOW(y);
}
