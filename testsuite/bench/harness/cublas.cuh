/* The handle that the cuBLAS peers use. Its default math mode keeps TF32 off. */
#ifndef ACCEL_BENCH_CUBLAS_CUH
#define ACCEL_BENCH_CUBLAS_CUH

#include "testsuite/bench/harness/cuda.cuh"

#include <cublas_v2.h>

inline cublasHandle_t cublas()
{
    static cublasHandle_t handle;
    if (!handle)
        CHECK(cublasCreate(&handle));
    return handle;
}

#endif
