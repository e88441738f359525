/* Whether these are work arrays hangs on values that only the launch has. */
/* { dg-do run } */
/* { dg-runs-on device seq } */
/* { dg-stderr "may read a part of 'work' that an earlier one wrote" } */
/* { dg-stderr "'work' overlaps 'in'" } */
/* { dg-skip-oclgrind "filling a copy reads, and never uses, what the last iteration writes" } */
#include <stdio.h>

enum { ROWS = 41, COLS = 13 };
static int in[ROWS][COLS], out[ROWS][COLS];

/* work[0] is a boundary value, which the loop only reads. */
static void smooth(int set, int used, int *work)
{
#pragma accel parallel
    for (int i = 0; i < ROWS; i++) {
        for (int k = 1; k < set; k++)
            work[k] = in[i][k] + i;
        for (int k = 1; k < used; k++)
            out[i][k] = work[k - 1] + work[k]++;
    }
    long check = 0;
    for (int i = 0; i < ROWS * COLS; i++)
        check += (long)(out[i / COLS][i % COLS] + work[i % COLS]) * (i % 37 + 1);
    printf("%ld\n", check);
}

int main(void)
{
    int work[COLS] = {77};
    for (int i = 0; i < ROWS * COLS; i++)
        in[i / COLS][i % COLS] = i * i % 23;
    smooth(10, 8, work);
    smooth(8, 10, work);
    smooth(10, 8, in[7]);
    return 0;
}
