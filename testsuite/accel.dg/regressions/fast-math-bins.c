/* 0.3 / 0.1 is under 3, but 0.3 * (1 / 0.1) is not. Whichever bin it goes to, no count is lost. */
/* { dg-do run } */
/* { dg-additional-options "-ffast-math" } */
#include <stdio.h>

enum { N = 10000 };

__attribute__((noipa)) static void sort(int count, const double *samples, double width, int *bins)
{
#pragma accel parallel
    for (int i = 0; i < count; i++)
        bins[(int)(samples[i] / width)]++;
}

int main(void)
{
    static double samples[N];
    static int bins[8];
    for (int i = 0; i < N; i++)
        samples[i] = i % 2 ? 0.3 : 0.05;
    sort(N, samples, 0.1, bins);
    printf("%d %d\n", bins[0], bins[2] + bins[3]);
}
