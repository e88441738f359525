/* Gaussian elimination reads a row and a column of the matrix that it writes. */
/* { dg-do run } */
#include "../show.h"

static unsigned matrix[31 * 31];

static void eliminate(unsigned *a, int n)
{
    for (int k = 0; k < n; k++) {
#pragma accel parallel
        for (int i = k + 1; i < n; i++)
            for (int j = k + 1; j < n; j++)
                a[i * n + j] -= a[i * n + k] * a[k * n + j];
#pragma accel parallel
        for (int i = 0; i < n; i++)
            if (i != k)
                a[i * n + k] += a[k * n + k];
    }
}

int main(void)
{
    FILL(matrix, 5);
    eliminate(matrix, 31);
    SHOW(matrix);
}
