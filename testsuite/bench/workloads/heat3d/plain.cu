/* heat3d with a thread per point, faces included, so that warps stay aligned. */
#include "testsuite/bench/harness/cuda.cuh"

__global__ void heat3d_kernel(int n, const double *__restrict__ in, double *__restrict__ out)
{
    int i = blockIdx.z, j = thread_y(), k = thread_x();
    if (i < 1 || i >= n - 1 || j < 1 || j >= n - 1 || k < 1 || k >= n - 1)
        return;
    int plane = n * n, at = i * plane + j * n + k;
    double around =
        in[at - 1] + in[at + 1] + in[at - n] + in[at + n] + in[at - plane] + in[at + plane];
    out[at] = 0.4 * in[at] + 0.1 * around;
}

void heat3d(int n, const double *in, double *out)
{
    start_timer();
    heat3d_kernel<<<tiles_for(n, n, n), TILE>>>(n, in, out);
    stop_timer();
}
