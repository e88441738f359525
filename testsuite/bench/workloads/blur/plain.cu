/* blur with a thread per pixel. */
#include "testsuite/bench/harness/cuda.cuh"

__global__ void blur_kernel(int n, const float *__restrict__ in, const float *__restrict__ weights,
                            float *__restrict__ out)
{
    int y = thread_y(), x = thread_x(), padded = n + BLUR_WIDTH - 1;
    if (y >= n || x >= n)
        return;
    const float *corner = &in[y * padded + x];
    float sum = 0;
    for (int dy = 0; dy < BLUR_WIDTH; dy++)
        for (int dx = 0; dx < BLUR_WIDTH; dx++)
            sum += weights[dy * BLUR_WIDTH + dx] * corner[dy * padded + dx];
    out[y * n + x] = sum;
}

void blur(int n, const float *in, const float *weights, float *out)
{
    start_timer();
    blur_kernel<<<tiles_for(n, n), TILE>>>(n, in, weights, out);
    stop_timer();
}
