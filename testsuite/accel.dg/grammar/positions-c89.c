/* Loops without a scope of their own, in a strict dialect. */
/* { dg-do run } */
/* { dg-additional-options "-std=c89 -g -Wall -Wextra -Wpedantic -Wno-unknown-pragmas" } */
#include <stdio.h>

static int a[16][16];

int main(void)
{
    int i = 0, j;
#pragma accel parallel
    for (; i < 16; i++)
        a[0][i] = i;
    if (i == 16)
#pragma accel parallel private(j)
        for (i = 1; i < 16; i++)
#pragma accel seq
            for (j = 0; j < 16; j++)
                a[i][j] = i * j;
    printf("%d %d %d\n", i, a[0][15], a[15][15]);
    return 0;
}
