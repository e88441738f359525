/* Variables, members, a type and functions named like device keywords and built-ins. */
/* { dg-do run } */
#include <stdio.h>

#define N 800
typedef struct {
    int read_only, sampler_t;
} float4;
static int global[N], image2d_t[N];

static int clamp(int constant, int private)
{
    return constant < 0 ? private - 1 : constant % private;
}

static int get_global_id(int uint)
{
    return uint * 2 + 1;
}

static void smooth(const int *kernel, int half, float4 event_t)
{
#pragma accel parallel
    for (int local = half; local < N - half; local++) {
        int dot = 0;
        for (int step = -half; step <= half; step++)
            dot += kernel[step + half] * global[local + step];
        int barrier = clamp(dot, event_t.read_only), uchar = get_global_id(local);
        image2d_t[local] = barrier + uchar * event_t.sampler_t;
    }
}

int main(void)
{
    const int kernel[5] = {-2, 3, 5, -4, 1};
    for (int i = 0; i < N; i++)
        global[i] = (i * 101) % 257;
    smooth(kernel, 2, (float4){613, 3});
    unsigned sum = 0;
    for (int i = 0; i < N; i++)
        sum = sum * 31 + (unsigned)image2d_t[i];
    printf("%u\n", sum);
    return 0;
}
