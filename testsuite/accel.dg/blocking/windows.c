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
}
