/* Convolutions share loads between neighbouring rows, whatever the filter's size and order. */
/* { dg-do run } */
#include "matrices.h"

static void fixed(int height, int width, const float *in, const float *weights, float *out)
{
#pragma accel parallel
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            float sum = 0;
            for (int dy = 0; dy < 5; dy++)
                for (int dx = 0; dx < 3; dx++)
                    sum += weights[dy * 3 + dx] * in[(y + dy) * (width + 2) + x + dx];
            out[y * width + x] = sum;
        }
}

static void clamped(int height, int width, int radius, const unsigned char *in, int *out)
{
#pragma accel parallel
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int sum = 0;
            for (int dy = -radius; dy <= radius; dy++)
                for (int dx = -radius; dx <= radius; dx++) {
                    int row = y + dy < 0 ? 0 : y + dy >= height ? height - 1 : y + dy;
                    int column = x + dx < 0 ? 0 : x + dx >= width ? width - 1 : x + dx;
                    sum += in[row * width + column] * (dy + 2 * dx);
                }
            out[y * width + x] += sum;
        }
}

/* Its order matters, so its loops must not change places. */
static void hashed(int height, int width, int size, const unsigned *in, unsigned *out)
{
#pragma accel parallel
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            unsigned hash = 0;
            for (int dx = 0; dx < 2; dx++)
                for (int dy = 0; dy < size; dy++)
                    hash = hash * 31 + in[(y + dy) * (width + 2) + x + dx];
            for (int dy = 0; dy < size; dy++)
                for (int dx = 0; dx < 2; dx++)
                    hash = hash * 7 + in[(y + dy) * (width + 2) + x + dx];
            out[y * width + x] = hash;
        }
}

/* Its tiles move back to align the stores, and must still add to each cell once. */
static void inset(int height, int pitch, int first, int count, const int *in, int *out)
{
#pragma accel parallel
    for (int y = 1; y < height - 1; y++)
        for (int x = first; x < first + count; x++)
            out[y * pitch + x] +=
                in[(y - 1) * pitch + x] + in[y * pitch + x - 1] + in[(y + 1) * pitch + x];
}

#ifndef HEIGHT
enum { HEIGHT = 19, WIDTH = 70 };
#endif

int main(void)
{
    enum { CELLS = HEIGHT * WIDTH, PADDED = (HEIGHT + 15) * (WIDTH + 2) };
    float *blurred = NEW(float, CELLS, 1);
    int *sums = NEW(int, CELLS, 2);
    unsigned *hashes = NEW(unsigned, CELLS, 3);
    fixed(HEIGHT, WIDTH, NEW(float, PADDED, 4), NEW(float, 15, 5), blurred);
    SHOW(blurred, CELLS);
    clamped(HEIGHT, WIDTH, 2, NEW(unsigned char, CELLS, 6), sums);
    SHOW(sums, CELLS);
    hashed(HEIGHT, WIDTH, 15, NEW(unsigned, PADDED, 7), hashes);
    SHOW(hashes, CELLS);

    enum { PITCH = 200, INSET_CELLS = HEIGHT * PITCH };
    int *from = NEW(int, INSET_CELLS, 8), *to = NEW(int, INSET_CELLS, 9);
    for (int count = 64; count < PITCH - 3; count += count % 64 == 1 ? 61 : 1)
        inset(HEIGHT, PITCH, 1 + count % 3, count, from, to);
    SHOW(to, INSET_CELLS);
}
