/* With link-time optimisation and debug information. */
/* { dg-do run } */
/* { dg-additional-options "-flto -g" } */
#include "../show.h"

static int a[20][30];

static void fill(int n, int m, int rows[n][m])
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            rows[i][j] = i * j + "digits"[j % 6];
}

int main(void)
{
    fill(20, 30, a);
    SHOW(a);
}
