/* The arithmetic of one pixel in each stage of video, for the C and the CUDA versions alike. */
#ifndef ACCEL_BENCH_VIDEO_PIXEL_H
#define ACCEL_BENCH_VIDEO_PIXEL_H

#include "testsuite/bench/programs/video/problem.h"

#include <math.h>

#ifdef __CUDACC__
#define PER_PIXEL __device__ static inline
#else
#define PER_PIXEL static inline
#endif

PER_PIXEL int clamp(int value, int last)
{
    return value < 0 ? 0 : value > last ? last : value;
}

PER_PIXEL float level(uint32_t pixel, int channel)
{
    return (float)(pixel >> 8 * channel & 255);
}

PER_PIXEL float blur_across(const uint32_t *image, int width, int x, int y, int channel,
                            const float *weights)
{
    float sum = 0;
    for (int k = 0; k < TAPS; k++)
        sum += weights[k] * level(image[y * width + clamp(x + k - RADIUS, width - 1)], channel);
    return sum;
}

PER_PIXEL float blur_down(const float *plane, int width, int height, int x, int y,
                          const float *weights)
{
    float sum = 0;
    for (int k = 0; k < TAPS; k++)
        sum += weights[k] * plane[clamp(y + k - RADIUS, height - 1) * width + x];
    return sum;
}

PER_PIXEL float gradient(const float *plane, int width, int height, int x, int y)
{
    float across =
        plane[y * width + clamp(x + 1, width - 1)] - plane[y * width + clamp(x - 1, width - 1)];
    float down =
        plane[clamp(y + 1, height - 1) * width + x] - plane[clamp(y - 1, height - 1) * width + x];
    return fabsf(across) + fabsf(down);
}

/* One channel of a pixel, sharpened against its blur and darkened along edges. */
PER_PIXEL uint32_t compose(uint32_t pixel, int channel, float blurred, float edge)
{
    return (uint32_t)clamp((int)(2 * level(pixel, channel) - blurred - edge), 255) << 8 * channel;
}

#endif
