/* dot with a grid that fills the device once, and one atomic addition per block. */
#include "testsuite/bench/harness/cuda.cuh"

__device__ double device_sum;

__global__ void dot_kernel(int n, const double *__restrict__ x, const double *__restrict__ y)
{
    __shared__ double warp_sums[BLOCK / WARP];
    double sum = 0;
    for (int i = thread_x(); i < n; i += gridDim.x * BLOCK)
        sum += x[i] * y[i];
    sum = warp_sum(sum);
    if (threadIdx.x % WARP == 0)
        warp_sums[threadIdx.x / WARP] = sum;
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int warp = 1; warp < BLOCK / WARP; warp++)
            sum += warp_sums[warp];
        atomicAdd(&device_sum, sum);
    }
}

double dot(int n, const double *x, const double *y)
{
    int blocks = resident_blocks();
    double sum = 0;
    CHECK(cudaMemcpyToSymbol(device_sum, &sum, sizeof sum));
    start_timer();
    dot_kernel<<<blocks, BLOCK>>>(n, x, y);
    stop_timer();
    CHECK(cudaMemcpyFromSymbol(&sum, device_sum, sizeof sum));
    return sum;
}
