/* Iterations add into the same array elements with no atomic and no reduction clause. */
/* { dg-do run } */
#include <stdio.h>

#define N 300
#define BINS 16
static int degree[N], bins[BINS], value[N * N];

int main(void)
{
    for (int i = 0; i < N * N; i++)
        value[i] = (i * 97 + i / 13) % 1021;

#pragma accel parallel
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < i; j++) {
            if (value[i * N + j] % 3 == 0) {
                degree[i]++;
                degree[j]++;
            }
        }
    }
#pragma accel parallel
    for (int i = 0; i < N * N; i++)
        bins[value[i] / 64] += i % 3 + 1;

    unsigned a = 0, b = 0;
    for (int i = 0; i < N; i++)
        a = a * 31 + (unsigned)degree[i];
    for (int i = 0; i < BINS; i++)
        b = b * 31 + (unsigned)bins[i];
    printf("%u %u\n", a, b);
    return 0;
}
