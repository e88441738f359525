/* The trace shows each kernel and each byte of two threads, and nothing of a forked child. */
/* { dg-do run } */
/* { dg-additional-options "-pthread" } */
/* { dg-env "ACCEL_TRACE=checked" } */
/* { dg-skip-oclgrind "it runs one kernel at a time" } */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 100, STEPS = 40 };

struct particle {
    int place, speed;
};

static void *simulate(void *argument)
{
    struct particle *particles = argument;
    for (int step = 0; step < STEPS; step++) {
#pragma accel parallel
        for (int i = 0; i < N; i++)
            particles[i].place += particles[i].speed + i;
    }
    return NULL;
}

int main(void)
{
    static struct particle one[N] = {{1, 2}}, other[N] = {{3, 4}};
    pthread_t thread;
    pthread_create(&thread, NULL, simulate, other);
    simulate(one);
    pthread_join(thread, NULL);
    if (fork() == 0)
        exit(0);
    wait(NULL);
    simulate(one);
    printf("%d %d %d\n", one[0].place, other[0].place, one[N - 1].place);
}
