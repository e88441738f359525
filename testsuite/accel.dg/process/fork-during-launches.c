/* One thread forks again and again, while others start the device and launch. */
/* { dg-do run } */
/* { dg-additional-options "-pthread" } */
/* { dg-stderr "runs sequentially: devices and threads do not survive fork" none } */
/* { dg-env "ACCEL_FALLBACK=on" } */
/* { dg-skip-oclgrind "it aborts when two threads run kernels at once" } */
#include "../show.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 2, CHILDREN = 40, N = 20000 };
static unsigned values[THREADS + 1][N];

static unsigned advance(unsigned *own)
{
    unsigned sum = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        sum += own[i] = 3 * own[i] + i;
    return sum;
}

static void *work(void *own)
{
    for (int step = 0; step < 300; step++)
        advance(own);
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    for (int t = 0; t < THREADS; t++)
        pthread_create(&threads[t], NULL, work, values[t]);
    for (int child = 0; child < CHILDREN; child++) {
        int status;
        pid_t process = fork();
        if (process == 0)
            _exit((int)(advance(values[THREADS]) % 251));
        waitpid(process, &status, 0);
        printf("%d ", status);
    }
    for (int t = 0; t < THREADS; t++)
        pthread_join(threads[t], NULL);
    SHOW(values);
}
