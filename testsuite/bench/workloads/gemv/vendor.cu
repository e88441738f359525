/* gemv by cuBLAS, to which a row-major matrix is a transposed one. */
#include "testsuite/bench/harness/cublas.cuh"

void gemv(int n, const double *a, const double *x, double *y)
{
    const double one = 1, zero = 0;
    cublasHandle_t handle = cublas();
    start_timer();
    CHECK(cublasDgemv(handle, CUBLAS_OP_T, n, n, &one, a, n, x, 1, &zero, y, 1));
    stop_timer();
}
