/* Counters and a temporary declared outside the loop and read after it ends. */
/* { dg-do run } */
#include <stdio.h>

#define N 1003
static int v[N], grid[9][14];

int main(void)
{
    int i, j = -1, last = -1;
    for (i = 0; i < N; i++)
        v[i] = (i * 29) % 83;

#pragma accel parallel
    for (i = 0; i < N - 3; i += 4) {
        v[i] += v[i + 1];
        v[i + 2] -= v[i + 3];
    }
    printf("%d\n", i);
    for (; i < N; i++)
        v[i] = -v[i];

#pragma accel parallel
    for (i = 0; i < 9; i++)
        for (j = 0; j < 14; j++) {
            last = v[i * 14 + j] * 3 + j;
            grid[i][j] = last;
        }
    printf("%d %d %d\n", i, j, last);

    unsigned sum = 0;
    for (i = 0; i < N; i++)
        sum = sum * 31 + (unsigned)(v[i] + grid[i % 9][i % 14]);
    printf("%u\n", sum);
    return 0;
}
