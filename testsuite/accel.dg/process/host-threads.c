/* Four threads launch at once, each on its own columns of one matrix. */
/* { dg-do run } */
/* { dg-additional-options "-pthread" } */
/* { dg-skip-oclgrind "it aborts when two threads run kernels at once" } */
#include <pthread.h>
#include <stdio.h>

enum { THREADS = 4, ROWS = 200, BLOCK = 37, COLS = THREADS * BLOCK };
static unsigned matrix[ROWS][COLS];

static void *work(void *argument)
{
    int first = *(int *)argument;
    for (int round = 0; round < 25; round++) {
#pragma accel parallel
        for (int i = 0; i < ROWS; i++)
            for (int j = first; j < first + BLOCK; j++)
                matrix[i][j] = matrix[i][j] * 3 + i + j + round;
    }
    return 0;
}

int main(void)
{
    pthread_t threads[THREADS];
    int firsts[THREADS];
    for (int t = 0; t < THREADS; t++) {
        firsts[t] = t * BLOCK;
        pthread_create(&threads[t], 0, work, &firsts[t]);
    }
    for (int t = 0; t < THREADS; t++)
        pthread_join(threads[t], 0);
    unsigned check = 0;
    for (int i = 0; i < ROWS * COLS; i++)
        check = check * 31 + matrix[i / COLS][i % COLS];
    printf("%u\n", check);
    return 0;
}
