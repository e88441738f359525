/* spmv with a warp per row. */
#include "testsuite/bench/harness/cuda.cuh"

__global__ void spmv_kernel(int n, const int *__restrict__ row_start,
                            const int *__restrict__ column, const double *__restrict__ value,
                            const double *__restrict__ x, double *__restrict__ y)
{
    int i = thread_x() / WARP, lane = threadIdx.x % WARP;
    if (i >= n)
        return;
    double sum = 0;
    for (int k = row_start[i] + lane; k < row_start[i + 1]; k += WARP)
        sum += value[k] * x[column[k]];
    sum = warp_sum(sum);
    if (lane == 0)
        y[i] = sum;
}

void spmv(int n, const int *row_start, const int *column, const double *value, const double *x,
          double *y)
{
    start_timer();
    spmv_kernel<<<blocks_for(n, BLOCK / WARP), BLOCK>>>(n, row_start, column, value, x, y);
    stop_timer();
}
