/* transpose with a thread per element. Writes coalesce, and reads rely on the cache. */
#include "testsuite/bench/harness/cuda.cuh"

__global__ void transpose_kernel(int n, const float *__restrict__ in, float *__restrict__ out)
{
    int i = thread_y(), j = thread_x();
    if (i < n && j < n)
        out[i * n + j] = in[j * n + i];
}

void transpose(int n, const float *in, float *out)
{
    start_timer();
    transpose_kernel<<<tiles_for(n, n), TILE>>>(n, in, out);
    stop_timer();
}
