/* The stopwatch of the whole programs. */
#include "testsuite/bench/harness/stopwatch.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Null in the peers, which lack accel's runtime. */
__attribute__((weak)) void accel_warm_up(void);

static double started;

void start_stopwatch(void)
{
    const char *device = getenv("ACCEL_DEVICE");
    if (accel_warm_up && device && strcmp(device, "auto") != 0)
        accel_warm_up();
    started = omp_get_wtime();
}

void stop_stopwatch(void)
{
    fprintf(stderr, "work_s %.6f\n", omp_get_wtime() - started);
}
