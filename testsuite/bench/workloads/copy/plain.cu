/* CUDA's own copy from device memory to device memory. */
#include "testsuite/bench/harness/cuda.cuh"

void copy(int n, const double *in, double *out)
{
    start_timer();
    CHECK(cudaMemcpyAsync(out, in, n * sizeof *in, cudaMemcpyDeviceToDevice));
    stop_timer();
}
