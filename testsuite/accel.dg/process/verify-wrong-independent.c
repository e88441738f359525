/* ACCEL_VERIFY reports a wrong 'independent', and the program goes on with the sequential result.
   Threads might happen to run in order, but not in every one of these launches. */
/* { dg-do run } */
/* { dg-env "ACCEL_VERIFY=1" } */
/* { dg-env "OMP_NUM_THREADS=8" } */
/* { dg-stderr {another result on [-a-z:0-9]+: 'depth\[[0-9]+\]' is [0-9]+, and sequentially} } */
/* { dg-skip-oclgrind "the race is deliberate" } */
#include "../show.h"

enum { ROWS = 64, COLUMNS = 300 };
static int depth[ROWS][COLUMNS];

int main(void)
{
    for (int round = 1; round <= 30; round++) {
        long total = 0;
#pragma accel parallel independent collapse(2)
        for (int column = 1; column < COLUMNS; column++)
            for (int row = 0; row < ROWS - 1; row++) {
                depth[row][column] = depth[row + 1][column - 1] + round;
                total += depth[row][column];
            }
        printf("%ld\n", total);
    }
    SHOW(depth);
}
