/* The host code that both versions of video share: a camera that pans over a scene, and a checksum
   in place of a screen. A pixel has 8 bits each of red, green and blue, from its low end. */
#ifndef ACCEL_BENCH_VIDEO_PROBLEM_H
#define ACCEL_BENCH_VIDEO_PROBLEM_H

#include "testsuite/bench/programs/common.h"

enum { CHANNELS = 3, RADIUS = 3, TAPS = 2 * RADIUS + 1 };

struct video {
    int width, height, frames;
    uint32_t *scene; /* wider than a frame by one pixel for each frame */
    uint32_t *input, *output;
};

static inline struct video new_video(bool full_size)
{
    int width = full_size ? 1920 : 173, height = full_size ? 1080 : 101;
    int frames = full_size ? 100 : 8, stride = width + frames;
    struct video video = {width,
                          height,
                          frames,
                          (uint32_t *)allocate(stride * height, sizeof(uint32_t)),
                          (uint32_t *)allocate(width * height, sizeof(uint32_t)),
                          (uint32_t *)allocate(width * height, sizeof(uint32_t))};
    for (int i = 0; i < stride * height; i++)
        video.scene[i] = (uint32_t)(random_bits(0, i) & 0xffffff);
    return video;
}

/* Binomial, which keeps every product exact, so that all versions give the same pixels. */
static inline void fill_weights(float *weights)
{
    weights[0] = 1.0F / (1 << 2 * RADIUS);
    for (int k = 1; k < TAPS; k++)
        weights[k] = weights[k - 1] * (float)(TAPS - k) / (float)k;
}

static inline void read_frame(const struct video *video, int frame)
{
    int width = video->width, stride = width + video->frames;
    for (int y = 0; y < video->height; y++)
        memcpy(&video->input[y * width], &video->scene[y * stride + frame],
               width * sizeof(uint32_t));
}

static inline void show_frame(const struct video *video, int frame, double began)
{
    unsigned long sum = 0;
    for (int i = 0; i < video->width * video->height; i++)
        sum += video->output[i] ^ (uint32_t)i;
    printf("frame_%d %lu\n", frame, sum);
    if ((frame + 1) % 10 == 0)
        fprintf(stderr, "%d frames after %.3f s\n", frame + 1, seconds() - began);
}

static inline void free_video(struct video *video)
{
    free(video->scene);
    free(video->input);
    free(video->output);
}

#endif
