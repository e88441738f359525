/* Three tasks share one kernel and a fourth joins them, for five frames. The filter crosses
   once and the planes in between never do. */
/* { dg-do run } */
/* { dg-also-on "fpga intel-cpu" } */
/* { dg-skip-oclgrind "too large to simulate" } */
/* { dg-max-bytes 24000000 } */
#include <stdio.h>
#include <stdlib.h>

enum { W = 449, H = 641, K = 5, PIXELS = W * H };

static void convolve(const int *in, int *out, const int *filter)
{
#pragma accel parallel collapse(2)
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) {
            int sum = 0;
            for (int fy = 0; fy < K; fy++)
                for (int fx = 0; fx < K; fx++) {
                    int sy = y + fy - K / 2, sx = x + fx - K / 2;
                    if (sy >= 0 && sy < H && sx >= 0 && sx < W)
                        sum += in[sy * W + sx] * filter[fy * K + fx];
                }
            out[y * W + x] = sum;
        }
}

static int red[PIXELS], green[PIXELS], blue[PIXELS], gray[PIXELS];
static int red2[PIXELS], green2[PIXELS], blue2[PIXELS], filter[K * K];

int main(void)
{
    for (int i = 0; i < K * K; i++)
        filter[i] = i % 4 + 1;
    for (int frame = 0; frame < 5; frame++) {
        for (int i = 0; i < PIXELS; i++) {
            red[i] = (i + frame) % 251;
            green[i] = (i * 3 + frame) % 241;
            blue[i] = (i * 7 + frame) % 239;
        }
#pragma accel graph name(blur) once(filter) scratch(red2, green2, blue2)
        {
#pragma accel task name(red)
            convolve(red, red2, filter);
#pragma accel task name(green)
            convolve(green, green2, filter);
#pragma accel task name(blue)
            convolve(blue, blue2, filter);
#pragma accel task name(join)
#pragma accel parallel
            for (int i = 0; i < PIXELS; i++)
                gray[i] = 3 * red2[i] + 6 * green2[i] + blue2[i];
        }
        long check = 0;
        for (int i = 0; i < PIXELS; i++)
            check += (long)gray[i] * (i % 43 + 1);
        printf("%ld\n", check);
    }
    return 0;
}
