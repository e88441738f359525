/* Threads come and go. They meet the same loops for the first time together, each with holds, kept
   ranges and a graph of its own, and all read one table. */
/* { dg-do run } */
/* { dg-additional-options "-pthread" } */
/* { dg-skip-oclgrind "it aborts when two threads run kernels at once" } */
#include "../show.h"

#include <pthread.h>

enum { THREADS = 24, WAVES = 3, N = 700 };
static unsigned table[N], left[THREADS][N], right[THREADS][N], sums[THREADS];
static pthread_barrier_t start;

static unsigned stir(unsigned *to, const unsigned *from)
{
    unsigned sum = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        sum += to[i] = 3 * to[i] + from[i];
    return sum;
}

static void add(unsigned *to, const unsigned *from)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        to[i] += from[i];
}

static void *work(void *sum)
{
    long own = (unsigned *)sum - sums;
    unsigned *a = left[own], *b = right[own];
    pthread_barrier_wait(&start);
    for (int step = 0; step < 4; step++)
        b[step] += own + stir(a, table);
#pragma accel data inout(a [0:N])
    for (int step = 0; step < 3; step++) {
#pragma accel graph
        {
#pragma accel task
            add(a, table);
#pragma accel task
            add(b, table);
#pragma accel task
            add(b, a);
        }
    }
    sums[own] += stir(b, a);
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    FILL(table, 1);
    pthread_barrier_init(&start, NULL, THREADS);
    for (int wave = 0; wave < WAVES; wave++) {
        if (wave == WAVES - 1) {
#pragma accel enter in(table)
        }
        for (int t = 0; t < THREADS; t++)
            pthread_create(&threads[t], NULL, work, &sums[t]);
        for (int t = 0; t < THREADS; t++)
            pthread_join(threads[t], NULL);
    }
#pragma accel exit scratch(table)
    SHOW(left);
    SHOW(right);
    SHOW(sums);
}
