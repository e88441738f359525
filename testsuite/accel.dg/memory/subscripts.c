/* Subscripts that wrap around, divide, mask, clamp and are unsigned, between fences. */
/* { dg-do run } */
#include "../show.h"

#include <sys/mman.h>

enum { WIDTH = 128, HEIGHT = 128, N = WIDTH * HEIGHT, BYTES = N * sizeof(int) };

static void mix(const int *in, int *out, int w, int h, unsigned n)
{
#pragma accel parallel
    for (int i = 0; i < w * h; i++)
        out[i] = in[(i + 1) % (w * h)] + in[(i - 1 + w * h) % (w * h)] + in[i / 2] + in[i & 255];
#pragma accel parallel
    for (int i = 0; i < w * h; i++) {
        int row = i / w, column = i % w;
        out[row * w + column] += in[row] + (row + 1 < h ? in[(row + 1) * w + column] : 0);
    }
#pragma accel parallel
    for (unsigned y = 0; y < n / (unsigned)w; y++)
        for (unsigned x = 0; x < (unsigned)w; x++)
            out[y * w + x] += x > 0 ? in[y * w + x - 1] : 1;
#pragma accel parallel
    for (size_t i = 0; i < n; i++) {
        size_t end = i + 3 < n ? i + 3 : n;
        for (size_t k = i; k < end; k++)
            out[n - 1 - i] += in[k];
    }
#pragma accel parallel
    for (int i = 0; i < w * h; i++) {
        int target = in[i] * 200 - 500;
        if (target >= 0 && target < w * h)
            out[i] -= in[target];
    }
#pragma accel parallel
    for (int i = 0; i < w * h; i += h - 1)
        out[i] ^= in[i >> 2] + in[i < w ? i : w];
}

int main(void)
{
    char *pages = mmap(0, 5 * BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int(*in)[N] = (void *)(pages + BYTES), *out = (int *)(pages + 2 * BYTES);
    mprotect(in, 2 * BYTES, PROT_READ | PROT_WRITE);
    FILL(*in, 13);
    mix(*in, out, WIDTH, HEIGHT, N);
    show("out", out, BYTES);
}
