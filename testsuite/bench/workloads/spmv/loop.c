/* A sparse square matrix in compressed rows times a vector. */
#include "testsuite/bench/workloads/loops.h"

void spmv(int n, const int *row_start, const int *column, const double *value, const double *x,
          double *y)
{
#pragma omp parallel for
#pragma acc parallel loop gang worker num_workers(8) vector_length(32)                             \
    deviceptr(row_start, column, value, x, y)
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop vector reduction(+ : sum)
        for (int k = row_start[i]; k < row_start[i + 1]; k++)
            sum += value[k] * x[column[k]];
        y[i] = sum;
    }
}
