/* The platform of plain CUDA and NVIDIA's libraries: resident arrays, timed by device events. */
#include "testsuite/bench/harness/cuda.cuh"
#include "testsuite/bench/harness/platform.h"

/* Pinning only shortens the untimed copies. Arrays this large share no page with another. */
constexpr size_t PINNED_FROM_BYTES = 64 << 20;

static cudaEvent_t started, stopped;

void *platform_allocate(void *host, size_t bytes)
{
    void *device;
    CHECK(cudaMalloc(&device, bytes));
    if (bytes >= PINNED_FROM_BYTES)
        CHECK(cudaHostRegister(host, bytes, cudaHostRegisterDefault));
    return device;
}

void platform_send(void *device, void *host, size_t bytes)
{
    CHECK(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaDeviceSynchronize());
}

void platform_fetch(void *host, void *device, size_t bytes)
{
    CHECK(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
}

double platform_kernel_ms(double)
{
    float elapsed_ms;
    CHECK(cudaEventElapsedTime(&elapsed_ms, started, stopped));
    return elapsed_ms;
}

void start_timer()
{
    if (!started) {
        CHECK(cudaEventCreate(&started));
        CHECK(cudaEventCreate(&stopped));
    }
    CHECK(cudaEventRecord(started));
}

void stop_timer()
{
    CHECK(cudaEventRecord(stopped));
    CHECK(cudaGetLastError());
    CHECK(cudaEventSynchronize(stopped));
}
