/* What every whole program needs, as both C and C++. Each prints its results on standard output,
   and its progress on standard error. */
#ifndef ACCEL_BENCH_PROGRAMS_COMMON_H
#define ACCEL_BENCH_PROGRAMS_COMMON_H

#include "testsuite/bench/harness/random.h"
#include "testsuite/bench/harness/stopwatch.h"

#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static inline bool is_full_size(int argc, char **argv)
{
    if (argc != 2 || (strcmp(argv[1], "full") != 0 && strcmp(argv[1], "small") != 0))
        errx(EXIT_FAILURE, "usage: %s full|small", argv[0]);
    return strcmp(argv[1], "full") == 0;
}

static inline void *allocate(size_t count, size_t size)
{
    void *block = malloc(count * size);
    if (!block)
        errx(EXIT_FAILURE, "out of memory");
    return block;
}

static inline double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Element `index` of a sequence that is uniform between 1 and 2. */
static inline double noise(long index)
{
    return 1 + (double)(long)(random_bits(0, index) >> 11) * 0x1p-53;
}

/* Weighted, so that values in the wrong places show. */
static inline double checksum(long count, const double *values)
{
    double sum = 0;
    for (long i = 0; i < count; i++)
        sum += values[i] * (double)(i % 1024 + 1);
    return sum;
}

#endif
