/* video in CUDA, with a kernel for each loop of the C. The two frame buffers are pinned once, and
   each crosses once per frame. The planes exist only on the device. Each kernel fills the GPU, so
   they share one stream; as in the C, a frame is shown before the next is read. */
#include "testsuite/bench/programs/copies.cuh"
#include "testsuite/bench/programs/video/pixel.h"

__constant__ float weights[TAPS];

__global__ void blur_rows(const uint32_t *image, int width, int height, int channel, float *halfway)
{
    int x = thread_x(), y = thread_y();
    if (x < width && y < height)
        halfway[y * width + x] = blur_across(image, width, x, y, channel, weights);
}

__global__ void blur_columns(const float *halfway, int width, int height, float *blurred)
{
    int x = thread_x(), y = thread_y();
    if (x < width && y < height)
        blurred[y * width + x] = blur_down(halfway, width, height, x, y, weights);
}

__global__ void find_edges(const float *plane, int width, int height, float *edges)
{
    int x = thread_x(), y = thread_y();
    if (x < width && y < height)
        edges[y * width + x] = gradient(plane, width, height, x, y);
}

/* The channels of `blurred` follow one another. */
__global__ void compose_frame(int pixels, const uint32_t *input, const float *blurred,
                              const float *edges, uint32_t *output)
{
    int i = thread_x();
    if (i >= pixels)
        return;
    uint32_t pixel = 0;
    for (int channel = 0; channel < CHANNELS; channel++)
        pixel |= compose(input[i], channel, blurred[channel * pixels + i], edges[i]);
    output[i] = pixel;
}

static void send_weights()
{
    float values[TAPS], *address;
    fill_weights(values);
    CHECK(cudaGetSymbolAddress((void **)&address, weights));
    send(address, values, TAPS);
}

static void filter(const video &video)
{
    int width = video.width, height = video.height, pixels = width * height;
    double began = seconds();
    pinned pins[] = {{video.input, (size_t)pixels}, {video.output, (size_t)pixels}};
    uint32_t *input = on_device<uint32_t>(pixels), *output = on_device<uint32_t>(pixels);
    float *halfway = on_device<float>(pixels), *edges = on_device<float>(pixels);
    float *blurred = on_device<float>(CHANNELS * pixels);
    dim3 tiles = tiles_for(width, height);
    send_weights();
    for (int frame = 0; frame < video.frames; frame++) {
        read_frame(&video, frame);
        send(input, video.input, pixels);
        for (int channel = 0; channel < CHANNELS; channel++) {
            blur_rows<<<tiles, TILE>>>(input, width, height, channel, halfway);
            blur_columns<<<tiles, TILE>>>(halfway, width, height, blurred + channel * pixels);
        }
        find_edges<<<tiles, TILE>>>(blurred + pixels, width, height, edges);
        compose_frame<<<blocks_for(pixels), BLOCK>>>(pixels, input, blurred, edges, output);
        fetch(video.output, output, pixels);
        show_frame(&video, frame, began);
    }
}

int main(int argc, char **argv)
{
    video video = new_video(is_full_size(argc, argv));
    begin_work();
    filter(video);
    end_work();
    free_video(&video);
}
