/* A child process runs loops after its parent has used a device and its threads. */
/* { dg-do run } */
/* { dg-output-only "may stay on the host" } */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static long advance(void)
{
    static int a[200000];
    long total = 0;
#pragma accel parallel reduction(+ : total)
    for (int i = 0; i < 200000; i++)
        total += a[i] += i % 9;
    return total;
}

int main(void)
{
    printf("%ld\n", advance());
    fflush(stdout);
    if (fork() == 0) {
        alarm(30);
        printf("child %ld\n", advance());
        exit(0);
    }
    int status;
    wait(&status);
    printf("status %d, parent %ld\n", status, advance());
    return 0;
}
