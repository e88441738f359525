/* Whether iterations depend hangs on a shift and a row stride; and an integer accumulator that
   truncates at each step is no reduction. */
/* { dg-do run } */
/* { dg-output-only "may stay on the host" } */
#include <stdio.h>

enum { N = 20000 };
static unsigned a[2 * N];

__attribute__((noipa)) static void shift(int by)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        a[i + by] = a[i] * 3 + 1;
}

__attribute__((noipa)) static void rows(int stride, int cols)
{
#pragma accel parallel
    for (int i = 0; i < 300; i++)
        for (int j = 0; j < cols; j++)
            a[i * stride + j] = a[i * stride + j] * 5 + i;
}

int main(void)
{
    shift(N), shift(0), shift(3);
    rows(64, 50), rows(20, 50);
    int truncated = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        truncated += (int)(a[i] % 9) - 3.75;
    unsigned check = 0;
    for (int i = 0; i < 2 * N; i++)
        check = check * 31 + a[i];
    printf("%u %d\n", check, truncated);
    return 0;
}
