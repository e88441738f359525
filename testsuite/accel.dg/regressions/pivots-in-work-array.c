/* The stores of an elimination must not obscure that the first loop has filled the matrix. */
/* { dg-do run } */
#include "../show.h"

#include <math.h>

enum { N = 20, M = 4 };

static double matrices[N * M * M], work[M * M], last_pivots[N];

static void eliminate(double *w, int m)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        for (int r = 0; r < m; r++)
            for (int c = 0; c < m; c++)
                w[r * m + c] = matrices[(i * m + r) * m + c];
        for (int c = 0; c < m; c++) {
            int pivot = c;
            for (int r = c + 1; r < m; r++)
                if (fabs(w[r * m + c]) > fabs(w[pivot * m + c]))
                    pivot = r;
            for (int k = 0; k < m && pivot != c; k++) {
                double spare = w[c * m + k];
                w[c * m + k] = w[pivot * m + k];
                w[pivot * m + k] = spare;
            }
            last_pivots[i] = w[c * m + c];
            /* With no division, every number stays whole and exact. */
            for (int r = c + 1; r < m; r++)
                for (int k = c + 1; k < m; k++)
                    w[r * m + k] = w[r * m + k] * w[c * m + c] - w[r * m + c] * w[c * m + k];
        }
    }
}

int main(void)
{
    volatile int m = M;
    FILL(matrices, 1);
    for (int k = 0; k < COUNT(matrices); k++)
        matrices[k] = (int)matrices[k] % 13;
    eliminate(work, m);
    SHOW(last_pivots);
    SHOW(work);
    return 0;
}
