/* jacobi2d with a thread per point, border included, so that warps stay aligned. */
#include "testsuite/bench/harness/cuda.cuh"

__global__ void jacobi2d_kernel(int n, const double *__restrict__ in, double *__restrict__ out)
{
    int i = thread_y(), j = thread_x();
    if (i < 1 || i >= n - 1 || j < 1 || j >= n - 1)
        return;
    int at = i * n + j;
    out[at] = 0.2 * (in[at] + in[at - 1] + in[at + 1] + in[at - n] + in[at + n]);
}

void jacobi2d(int n, const double *in, double *out)
{
    start_timer();
    jacobi2d_kernel<<<tiles_for(n, n), TILE>>>(n, in, out);
    stop_timer();
}
