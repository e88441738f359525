/* Input and output for run tests. */
#ifndef ACCEL_TESTS_SHOW_H
#define ACCEL_TESTS_SHOW_H

#include <stddef.h>
#include <stdio.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* Small whole numbers, so that floating-point sums are exact in any order. */
#define FILL(array, seed)                                                                          \
    for (int fill_ = 0; fill_ < COUNT(array); fill_++)                                             \
    (array)[fill_] = (fill_ * 37 + (seed)*11 + fill_ / 7) % 101 + 1

#define SHOW(array) show(#array, array, sizeof(array))

/* Prints a hash of every byte. */
static inline void show(const char *name, const void *data, size_t bytes)
{
    unsigned hash = 0;
    for (size_t i = 0; i < bytes; i++)
        hash = hash * 31 + ((const unsigned char *)data)[i];
    printf("%s %u\n", name, hash);
}

#endif
