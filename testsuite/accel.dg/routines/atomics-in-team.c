/* The atomics of a routine from another file keep a loop within a team on the host too. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */
/* { dg-additional-sources "tally-aux.c" } */
/* { dg-runs-on host } */
/* { dg-stderr "a device's atomics would lose the updates" device } */
#include "../show.h"

#pragma accel routine
void tally(int *bins, int bin);

static int bins[1 << 16];

int main(void)
{
#pragma omp parallel num_threads(2)
    for (int round = 0; round < 10; round++)
#pragma accel parallel independent
        for (int i = 0; i < COUNT(bins); i++)
            tally(&bins[i], 0);
    SHOW(bins);
}
