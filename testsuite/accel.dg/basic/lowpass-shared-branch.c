/* A 3x3 filter behind `a || b`, so that two edges reach one block; clamped neighbours. */
/* { dg-do run } */
#include <stdio.h>
#include <stdlib.h>

static inline int clamp(int v, int size)
{
    return v < 0 ? 0 : v >= size ? size - 1 : v;
}

static void lowpass(const float *in, float *out, int w, int h, int skip1, int skip2)
{
#pragma accel parallel
    for (int x = 0; x < w; x++)
#pragma accel parallel
        for (int y = 0; y < h; y++) {
            int cell = x % 2 + 2 * (y % 2);
            if (cell == skip1 || cell == skip2) {
                out[x + y * w] = 0;
                continue;
            }
            float sum = 0;
            for (int dy = -1; dy <= 1; dy++)
                for (int dx = -1; dx <= 1; dx++) {
                    int weight = (dx ? 1 : 2) * (dy ? 1 : 2);
                    sum += weight * in[clamp(x + dx, w) + clamp(y + dy, h) * w];
                }
            out[x + y * w] = sum / 16;
        }
}

int main(void)
{
    int w = 123, h = 71;
    float *in = malloc(sizeof *in * w * h), *out = malloc(sizeof *out * w * h);
    for (int i = 0; i < w * h; i++)
        in[i] = i * 37 % 256;
    lowpass(in, out, w, h, 1, 2);
    long check = 0;
    for (int i = 0; i < w * h; i++)
        check += (long)(out[i] * 16 + 0.5f) * (i % 53 + 1);
    printf("%ld\n", check);
    free(in);
    free(out);
    return 0;
}
