/* gemv with a warp per row. */
#include "testsuite/bench/harness/cuda.cuh"

__global__ void gemv_kernel(int n, const double *__restrict__ a, const double *__restrict__ x,
                            double *__restrict__ y)
{
    int i = thread_x() / WARP, lane = threadIdx.x % WARP;
    if (i >= n)
        return;
    double sum = 0;
    for (int j = lane; j < n; j += WARP)
        sum += a[i * n + j] * x[j];
    sum = warp_sum(sum);
    if (lane == 0)
        y[i] = sum;
}

void gemv(int n, const double *a, const double *x, double *y)
{
    start_timer();
    gemv_kernel<<<blocks_for(n, BLOCK / WARP), BLOCK>>>(n, a, x, y);
    stop_timer();
}
