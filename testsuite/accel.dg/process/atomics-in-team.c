/* A device would update a copy, so within a team a loop with atomics stays on the host. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */
/* { dg-runs-on host } */
/* { dg-stderr "a device's atomics would lose the updates" device } */
#include "../show.h"

enum { N = 20000 };
static int bins[16], totals[16];

static void count(int bin)
{
#pragma omp atomic
    bins[bin]++;
}

int main(void)
{
#pragma omp parallel num_threads(3)
    for (int round = 0; round < 10; round++) {
#pragma accel parallel
        for (int i = 0; i < N; i++)
            count(i & 15);
#pragma accel parallel
        for (int i = 0; i < N; i++)
            __atomic_fetch_add(&totals[i & 15], i, __ATOMIC_SEQ_CST);
    }
    SHOW(bins);
    SHOW(totals);
}
