/* A filter for video, as a graph of five tasks: three blur a channel each, one finds the edges in
   the blurred green, and the last composes the frame. */
#include "testsuite/bench/programs/video/pixel.h"

static void blur(const uint32_t *image, int width, int height, int channel, const float *weights,
                 float *halfway, float *blurred)
{
#pragma omp parallel for
#pragma accel parallel
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            halfway[y * width + x] = blur_across(image, width, x, y, channel, weights);
#pragma omp parallel for
#pragma accel parallel
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            blurred[y * width + x] = blur_down(halfway, width, height, x, y, weights);
}

static void find_edges(const float *plane, int width, int height, float *edges)
{
#pragma omp parallel for
#pragma accel parallel
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            edges[y * width + x] = gradient(plane, width, height, x, y);
}

static void compose_frame(int pixels, const uint32_t *input, const float *red, const float *green,
                          const float *blue, const float *edges, uint32_t *output)
{
#pragma omp parallel for
#pragma accel parallel
    for (int i = 0; i < pixels; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage) */
        output[i] = compose(input[i], 0, red[i], edges[i]) |
                    compose(input[i], 1, green[i], edges[i]) |
                    compose(input[i], 2, blue[i], edges[i]);
}

static void filter(const struct video *video)
{
    int width = video->width, height = video->height, pixels = width * height;
    double began = seconds();
    float weights[TAPS], *halfway[CHANNELS], *blurred[CHANNELS];
    float *edges = allocate(pixels, sizeof *edges);
    for (int channel = 0; channel < CHANNELS; channel++) {
        halfway[channel] = allocate(pixels, sizeof(float));
        blurred[channel] = allocate(pixels, sizeof(float));
    }
    fill_weights(weights);
    for (int frame = 0; frame < video->frames; frame++) {
        read_frame(video, frame);
#pragma accel graph name(filter)
        {
#pragma accel task name(red)
            blur(video->input, width, height, 0, weights, halfway[0], blurred[0]);
#pragma accel task name(green)
            blur(video->input, width, height, 1, weights, halfway[1], blurred[1]);
#pragma accel task name(blue)
            blur(video->input, width, height, 2, weights, halfway[2], blurred[2]);
#pragma accel task name(edges)
            find_edges(blurred[1], width, height, edges);
#pragma accel task name(compose)
            compose_frame(pixels, video->input, blurred[0], blurred[1], blurred[2], edges,
                          video->output);
        }
        show_frame(video, frame, began);
    }
    for (int channel = 0; channel < CHANNELS; channel++) {
        free(halfway[channel]);
        free(blurred[channel]);
    }
    free(edges);
}

int main(int argc, char **argv)
{
    struct video video = new_video(is_full_size(argc, argv));
    start_stopwatch();
    filter(&video);
    stop_stopwatch();
    free_video(&video);
    return EXIT_SUCCESS;
}
