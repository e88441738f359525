/* triad with a thread per element. */
#include "testsuite/bench/harness/cuda.cuh"

__global__ void triad_kernel(int n, double scale, const double *__restrict__ b,
                             const double *__restrict__ c, double *__restrict__ a)
{
    int i = thread_x();
    if (i < n)
        a[i] = b[i] + scale * c[i];
}

void triad(int n, double scale, const double *b, const double *c, double *a)
{
    start_timer();
    triad_kernel<<<blocks_for(n), BLOCK>>>(n, scale, b, c, a);
    stop_timer();
}
