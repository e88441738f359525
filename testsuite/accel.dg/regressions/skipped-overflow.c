/* After its match, the sequential loop skips a division of the least int by -1. */
/* { dg-do run } */
/* { dg-runs-on any } */
/* { dg-stderr "runs sequentially: host threads might divide by zero or -1" host } */
#include <limits.h>
#include <stdio.h>

enum { N = 5000 };
static int values[N];

__attribute__((noipa)) static int find(int divisor)
{
    int first = -1;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        if (first < 0 && values[i] / divisor + values[i] % divisor == 3)
            first = i;
    return first;
}

int main(void)
{
    values[5] = -3;
    values[N - 10] = INT_MIN;
    printf("%d\n", find(-1));
}
