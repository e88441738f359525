/* Host threads whose stacks cannot hold the loop's arrays are not used. In the second loop, only
   the host's code keeps the array at all. */
/* { dg-do run } */
/* { dg-env "ACCEL_DEVICE=host" } */
/* { dg-env "OMP_NUM_THREADS=3" } */
/* { dg-env "OMP_STACKSIZE=256K" } */
/* { dg-runs-on seq } */
/* { dg-stderr "runs sequentially: its local arrays need \[0-9\]+ KiB of each thread's stack" } */
#include "../show.h"

enum { N = 6, LENGTH = 200000 };
static int out[N];

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int own[LENGTH];
        for (int j = 0; j < LENGTH; j++)
            own[j] = i ^ j;
        out[i] = own[i * 1000];
    }
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int own[LENGTH];
        own[0] = i;
        out[i] += own[0];
    }
    SHOW(out);
}
