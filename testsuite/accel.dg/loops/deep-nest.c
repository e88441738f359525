/* One directive spreads a nest of five over the grid. */
/* { dg-do run } */
/* { dg-final { scan-dump-times "*.air" {\n *level } 5 } } */
#include "../show.h"

static int a[3 * 4 * 5 * 6 * 7];

static void mark(int p, int q, int r, int s, int t)
{
#pragma accel parallel
    for (int i = 0; i < p; i++)
        for (int j = 0; j < q; j++)
            for (int k = 0; k < r; k++)
                for (int l = 0; l < s; l++)
                    for (int m = 0; m < t; m++)
                        a[(((i * q + j) * r + k) * s + l) * t + m] += i - j * 3 + k * 5 - l * m;
}

int main(void)
{
    mark(3, 4, 5, 6, 7);
    mark(7, 1, 6, 0, 3);
    mark(2, 9, 1, 11, 4);
    SHOW(a);
}
