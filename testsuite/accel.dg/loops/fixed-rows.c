/* Rows of a fixed length with counts known only at run time are no dependence. */
/* { dg-do run } */
#include "../show.h"

enum { MOST = 50 };
static double u[MOST][MOST], position[MOST][3];

__attribute__((noipa)) static void sweep(int n, int dimensions)
{
    for (int t = 0; t + 1 < n; t++) {
#pragma accel parallel
        for (int i = 1; i < n - 1; i++)
            u[t + 1][i] = u[t][i - 1] - u[t][i + 1] + i;
    }
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            u[j][i] = u[i][j];
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int d = 0; d < dimensions; d++)
            position[i][d] += u[i][d];
}

int main(void)
{
    FILL(u[0], 4);
    sweep(23, 3);
    SHOW(u);
    SHOW(position);
}
