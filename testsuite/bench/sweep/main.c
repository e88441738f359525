/* Calls one loop so many times on so many elements from malloc. The time includes starting a device
   and bringing the results back. A run that takes longer than LIMIT_S prints nothing. */
#include "testsuite/bench/programs/common.h"

#include <math.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

__attribute__((noinline)) static void light(long count, const double *x, double *y)
{
#pragma omp parallel for
#pragma accel parallel
    for (long i = 0; i < count; i++)
        y[i] += 0.5 * x[i];
}

__attribute__((noinline)) static void unmarked(long count, const double *x, double *y)
{
    for (long i = 0; i < count; i++)
        y[i] += 0.5 * x[i];
}

__attribute__((noinline)) static void heavy(long count, const double *x, double *y)
{
#pragma omp parallel for
#pragma accel parallel
    for (long i = 0; i < count; i++)
        y[i] = x[i] + sin(y[i]) * exp(-x[i]);
}

static void repeat(const char *loop, long count, long calls, const double *x, double *y)
{
    if (strcmp(loop, "light") == 0)
        for (long call = 0; call < calls; call++)
            light(count, x, y);
    else if (strcmp(loop, "heavy") == 0)
        for (long call = 0; call < calls; call++)
            heavy(count, x, y);
    else
        for (long call = 0; call < calls; call++)
            unmarked(count, x, y);
}

/* No hold reaches across a call through this. */
static void (*volatile repeat_alone)(const char *, long, long, const double *, double *) = repeat;

static void give_up(int signal)
{
    (void)signal;
    _exit(EXIT_SUCCESS);
}

static void limit_time(double limit_s)
{
    struct timeval limit = {(long)limit_s, (long)(1e6 * fmod(limit_s, 1))};
    signal(SIGALRM, give_up);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = limit}, NULL);
}

int main(int argc, char **argv)
{
    if (argc != 5)
        errx(EXIT_FAILURE, "usage: %s light|heavy|unmarked ELEMENTS CALLS LIMIT_S", argv[0]);
    long count = strtol(argv[2], NULL, 10), calls = strtol(argv[3], NULL, 10);
    double *x = allocate(count, sizeof *x), *y = allocate(count, sizeof *y);
    for (long i = 0; i < count; i++)
        x[i] = y[i] = 1 + (double)(i % 1024) / 1024;
    limit_time(strtod(argv[4], NULL));
    double began = seconds();
    repeat_alone(argv[1], count, calls, x, y);
    double elapsed = seconds() - began;
    limit_time(0);
    printf("%.9e\n", checksum(count, y));
    fprintf(stderr, "work_s %.6f\n", elapsed);
    free(x);
    free(y);
    return EXIT_SUCCESS;
}
