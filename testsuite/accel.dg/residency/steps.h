/* The loop that the tests of residency share, and ways to see what it has done. */
#ifndef ACCEL_TESTS_STEPS_H
#define ACCEL_TESTS_STEPS_H

#include <stdio.h>
#include <stdlib.h>

/* An array takes 16,000 bytes. */
enum { N = 4000, STEPS = 8 };

static void advance(unsigned *to, const unsigned *from, int n)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        to[i] = from[i] * 3 + i;
}

static inline void fill(unsigned *array, int n)
{
    for (int i = 0; i < n; i++)
        array[i] = i % 17;
}

static inline unsigned *new_array(void)
{
    unsigned *array = malloc(N * sizeof *array);
    fill(array, N);
    return array;
}

static inline void print_hash(const char *name, const unsigned *array, int n)
{
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + array[i];
    printf("%s %u\n", name, hash);
}

#endif
