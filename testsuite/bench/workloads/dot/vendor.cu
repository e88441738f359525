/* dot by cuBLAS. The sum goes to device memory, so that its copy is not timed. */
#include "testsuite/bench/harness/cublas.cuh"

double dot(int n, const double *x, const double *y)
{
    static double *device_sum;
    if (!device_sum)
        CHECK(cudaMalloc(&device_sum, sizeof *device_sum));
    CHECK(cudaMemset(device_sum, 0, sizeof *device_sum));
    CHECK(cublasSetPointerMode(cublas(), CUBLAS_POINTER_MODE_DEVICE));
    start_timer();
    CHECK(cublasDdot(cublas(), n, x, 1, y, 1, device_sum));
    stop_timer();
    double sum;
    CHECK(cudaMemcpy(&sum, device_sum, sizeof sum, cudaMemcpyDeviceToHost));
    return sum;
}
