/* Convolves a padded square image with a square of weights. */
#include "testsuite/bench/workloads/loops.h"

void blur(int n, const float *in, const float *weights, float *out)
{
    int padded = n + BLUR_WIDTH - 1;
#pragma omp parallel for
#pragma acc parallel loop gang vector collapse(2) vector_length(128) deviceptr(in, weights, out)
#pragma accel parallel
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) {
            float sum = 0;
            for (int dy = 0; dy < BLUR_WIDTH; dy++)
                for (int dx = 0; dx < BLUR_WIDTH; dx++)
                    sum += weights[dy * BLUR_WIDTH + dx] * in[(y + dy) * padded + x + dx];
            out[y * n + x] = sum;
        }
}
