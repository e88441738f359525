/* The product of two square matrices. */
#include "testsuite/bench/workloads/loops.h"

void gemm(int n, const real *a, const real *b, real *c)
{
#pragma omp parallel for
#pragma acc parallel loop gang vector collapse(2) vector_length(128) deviceptr(a, b, c)
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            real sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}
