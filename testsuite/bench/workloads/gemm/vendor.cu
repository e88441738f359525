/* gemm by cuBLAS. It is column-major, so the operands change places. */
#include "testsuite/bench/harness/cublas.cuh"

#ifdef SINGLE_PRECISION
#define cublas_gemm cublasSgemm
#else
#define cublas_gemm cublasDgemm
#endif

void gemm(int n, const real *a, const real *b, real *c)
{
    const real one = 1, zero = 0;
    cublasHandle_t handle = cublas();
    start_timer();
    CHECK(cublas_gemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n));
    stop_timer();
}
