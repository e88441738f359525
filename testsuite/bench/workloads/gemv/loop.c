/* A square matrix times a vector. */
#include "testsuite/bench/workloads/loops.h"

void gemv(int n, const double *a, const double *x, double *y)
{
#pragma omp parallel for
#pragma acc parallel loop gang worker num_workers(8) vector_length(32) deviceptr(a, x, y)
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        double sum = 0;
#pragma acc loop vector reduction(+ : sum)
        for (int j = 0; j < n; j++)
            sum += a[i * n + j] * x[j];
        y[i] = sum;
    }
}
