/* A callee reads a const table and mutable globals that the host changes between runs. */
/* { dg-do run } */
#include <stdio.h>

#define N 1200
static const short weight[2][4] = {{3, -1, 4, -1}, {-5, 9, 2, -6}};
static int palette[8];
int gain = 1;
static int in[N], out[N];

static int shade(int v)
{
    return palette[v & 7] * gain + weight[v >> 3 & 1][v & 3] + "0123456789abcdef"[v & 15];
}

static void render(void)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        out[i] = shade(in[i]);

    unsigned sum = 0;
    for (int i = 0; i < N; i++)
        sum = sum * 31 + (unsigned)out[i];
    printf("%u\n", sum);
}

int main(void)
{
    for (int i = 0; i < N; i++)
        in[i] = (i * 47) % 251;
    for (int k = 0; k < 8; k++)
        palette[k] = 10 * k * k + 1;
    render();
    gain = -3;
    render();
    palette[5] = 7777;
    render();
    return 0;
}
