/* The group that is asked for shrinks to one that suits the kernel and the device. */
/* { dg-do run } */
/* { dg-also-on "groups-of-1 groups-of-3 level-zero-cramped fpga intel-cpu" } */
#include <stdio.h>

enum { N = 20, OWN = 1000 };

static int grid[N][N];

int main(void)
{
    long sum = 0;
#pragma accel parallel collapse(2) threads(60000, 60000)
    for (int y = 0; y < N; y++)
        for (int x = 0; x < N; x++)
            grid[y][x] = y * x;
#pragma accel parallel threads(60000)
    for (int i = 0; i < N; i++) {
        int own[OWN];
        for (int k = 0; k < OWN; k++)
            own[k] = i + k;
        grid[i][0] = own[grid[i][N - 1]];
    }
#pragma accel parallel threads(60000)
    for (int i = 0; i < N; i++)
        sum += grid[i][0];
    printf("%ld\n", sum);
}
