/* Memory and copies for the CUDA versions of the whole programs. They count the bytes moved. */
#ifndef ACCEL_BENCH_PROGRAMS_COPIES_CUH
#define ACCEL_BENCH_PROGRAMS_COPIES_CUH

#include "testsuite/bench/harness/cuda.cuh"
#include "testsuite/bench/harness/stopwatch.h"

#include <stdio.h>

inline size_t bytes_to_device, bytes_to_host;

template <typename T> T *on_device(size_t count)
{
    T *device;
    CHECK(cudaMalloc(&device, count * sizeof(T)));
    return device;
}

/* Registers an array from malloc for as long as it lives, so that copies run at the bus's speed. */
struct pinned {
    void *host;

    template <typename T> pinned(T *array, size_t count) : host(array)
    {
        CHECK(cudaHostRegister(host, count * sizeof(T), cudaHostRegisterDefault));
    }
    pinned(const pinned &) = delete;
    ~pinned()
    {
        CHECK(cudaHostUnregister(host));
    }
};

template <typename T> void send(T *device, const T *host, size_t count)
{
    CHECK(cudaMemcpyAsync(device, host, count * sizeof(T), cudaMemcpyHostToDevice));
    bytes_to_device += count * sizeof(T);
}

/* Waits for the copy, and so for all work before it. */
template <typename T> void fetch(T *host, const T *device, size_t count)
{
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(host, device, count * sizeof(T), cudaMemcpyDeviceToHost));
    bytes_to_host += count * sizeof(T);
}

/* The driver starts before the stopwatch does. */
inline void begin_work()
{
    CHECK(cudaSetDevice(0));
    start_stopwatch();
}

inline void end_work()
{
    stop_stopwatch();
    fprintf(stderr, "bytes_to_device %zu\nbytes_to_host %zu\n", bytes_to_device, bytes_to_host);
}

#endif
