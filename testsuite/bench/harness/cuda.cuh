/* What the CUDA peers share: error checks, timing, launch shapes and a warp's sum. */
#ifndef ACCEL_BENCH_CUDA_CUH
#define ACCEL_BENCH_CUDA_CUH

#include "testsuite/bench/workloads/loops.h"

#include <cuda_runtime.h>
#include <err.h>
#include <stdlib.h>

/* Ends the program unless a call succeeds, which CUDA and its libraries all report as 0. */
#define CHECK(call)                                                                                \
    do {                                                                                           \
        int status = (call);                                                                       \
        if (status != 0)                                                                           \
            errx(EXIT_FAILURE, "%s failed with status %d", #call, status);                         \
    } while (0)

/* Events around the work of one call, on the default stream. Stopping waits for the work. */
void start_timer();
void stop_timer();

constexpr int WARP = 32;
constexpr int BLOCK = 256;
constexpr dim3 TILE(WARP, BLOCK / WARP);

/* As many blocks as the device runs at once, for loops that stride by the grid. */
inline int resident_blocks()
{
    int processors, threads;
    CHECK(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
    CHECK(cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerMultiProcessor, 0));
    return processors * (threads / BLOCK);
}

inline unsigned blocks_for(long count, unsigned per_block = BLOCK)
{
    return (count + per_block - 1) / per_block;
}

inline dim3 tiles_for(int width, int height, int depth = 1)
{
    return dim3(blocks_for(width, TILE.x), blocks_for(height, TILE.y), depth);
}

__device__ inline int thread_x()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__device__ inline int thread_y()
{
    return blockIdx.y * blockDim.y + threadIdx.y;
}

/* The sum over a whole warp, in its first lane. */
__device__ inline double warp_sum(double value)
{
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(~0U, value, distance);
    return value;
}

#endif
