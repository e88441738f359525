/* transpose by cuBLAS, as a matrix sum whose second term has no weight. */
#include "testsuite/bench/harness/cublas.cuh"

void transpose(int n, const float *in, float *out)
{
    const float one = 1, zero = 0;
    cublasHandle_t handle = cublas();
    start_timer();
    CHECK(cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, n, &one, in, n, &zero, in, n, out, n));
    stop_timer();
}
