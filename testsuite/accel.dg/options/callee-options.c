/* A callee's own options say what its arithmetic means, and a thread's share of a sum may overflow
   where the whole does not. */
/* { dg-do run } */
/* { dg-additional-options "-ftrapv" } */
/* { dg-output-only "a subscript that wraps may not be bounded" } */
#include "../show.h"

enum { N = 10000 };
static int terms[N], bins[8];

__attribute__((optimize("wrapv"))) static int scatter(int i)
{
    return i * 1000000 < 0 ? 1 + i % 7 : 0;
}

int main(void)
{
    for (int i = 0; i < N; i++)
        terms[i] = i < N / 4 ? -800000 : i < N / 2 ? 0 : i < N / 4 * 3 ? 800000 : 400000;
    int sum = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        sum += terms[i];
    printf("%d\n", sum);
#pragma accel parallel
    for (int i = 0; i < N; i++)
        bins[scatter(i)]++;
    SHOW(bins);
}
