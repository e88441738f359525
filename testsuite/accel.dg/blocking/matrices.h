/* Matrices of small whole numbers, so that sums are exact in any order. */
#include <stdio.h>
#include <stdlib.h>

#define NEW(type, count, seed)                                                                     \
    ({                                                                                             \
        type *numbers = malloc((count) * sizeof(type));                                            \
        for (long at = 0; at < (count); at++)                                                      \
            numbers[at] = (type)((at + 977L * (seed)) * 2654435761U >> 7 & 7);                     \
        numbers;                                                                                   \
    })

#define SHOW(array, count)                                                                         \
    do {                                                                                           \
        unsigned long hash = 0;                                                                    \
        for (long at = 0; at < (count); at++)                                                      \
            hash = hash * 31 + (unsigned long)(long)(array)[at];                                   \
        printf("%s %lu\n", #array, hash);                                                          \
    } while (0)
