/* A loop with `omp atomic` stays on its thread within a team, whose updates a copy would lose. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */
/* { dg-runs-on seq } */
#include <stdio.h>

double bins[4];

static void count(int n)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
#pragma omp atomic
        bins[i % 4] += 1;
}

int main(void)
{
#pragma omp parallel num_threads(4)
    count(40000);
    printf("%d\n", (int)bins[1]);
}
