/* gemm with a thread per element of the product. */
#include "testsuite/bench/harness/cuda.cuh"

__global__ void gemm_kernel(int n, const real *__restrict__ a, const real *__restrict__ b,
                            real *__restrict__ c)
{
    int i = thread_y(), j = thread_x();
    if (i >= n || j >= n)
        return;
    real sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
    c[i * n + j] = sum;
}

void gemm(int n, const real *a, const real *b, real *c)
{
    start_timer();
    gemm_kernel<<<tiles_for(n, n), TILE>>>(n, a, b, c);
    stop_timer();
}
