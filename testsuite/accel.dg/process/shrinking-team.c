/* A loop gets all the threads that it asks for, then some, then one, and then all again. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */
/* { dg-env "OMP_NUM_THREADS=5" } */
#include "../show.h"

enum { N = 1003 };
static unsigned values[N];

static void advance(void)
{
    for (int step = 0; step < 3; step++) {
#pragma accel parallel
        for (int i = 0; i < N; i++)
            values[i] = 3 * values[i] + i + 1;
    }
}

int main(void)
{
    for (int limit = 4; limit >= 1; limit--) {
        advance();
#pragma omp teams num_teams(1) thread_limit(limit)
        advance();
    }
    advance();
#pragma omp parallel num_threads(2)
#pragma omp master
    advance();
    advance();
    SHOW(values);
}
