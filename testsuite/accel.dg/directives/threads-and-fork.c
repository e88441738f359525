/* A range belongs to the process: threads share its count, and a child inherits its contents. */
/* { dg-do run } */
/* { dg-additional-options "-pthread" } */
/* { dg-max-bytes 24000 } */
#include "step.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static int *table;

static void *work(void *own)
{
    int *result = own;
#pragma accel enter scratch(result[:N])
    for (int i = 0; i < 20; i++)
#pragma accel data inout(table[:N])
        step(result, table, N);
    return NULL;
}

int main(void)
{
    pthread_t threads[4];
    int *results[4];
    table = new_array(N);
#pragma accel enter in(table[:N])
    step(table, table, N);
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, work, results[i] = new_array(N));
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
#pragma accel exit out(results[i][:N])
        show(results[i], N);
    }
    fflush(stdout);
    if (fork() == 0) {
#pragma accel exit out(table[:N])
        show(table, N);
        fflush(stdout);
        _exit(0);
    }
    wait(NULL);
#pragma accel exit out(table[:N])
    show(table, N);
}
