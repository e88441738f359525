/* histogram with each block's bins in shared memory. */
#include "testsuite/bench/harness/cuda.cuh"

static_assert(BLOCK == BINS, "each thread clears and merges one bin");

__global__ void histogram_kernel(int n, const unsigned char *__restrict__ bytes,
                                 int *__restrict__ bins)
{
    __shared__ int own[BINS];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = thread_x(); i < n; i += gridDim.x * BLOCK)
        atomicAdd(&own[bytes[i]], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

void histogram(int n, const unsigned char *bytes, int *bins)
{
    int blocks = resident_blocks();
    CHECK(cudaMemset(bins, 0, BINS * sizeof *bins));
    start_timer();
    histogram_kernel<<<blocks, BLOCK>>>(n, bytes, bins);
    stop_timer();
}
