/* One loop for all these tests, behind a call that the compiler cannot see through. */
#include <stdio.h>
#include <stdlib.h>

enum { N = 1000 };

static void step_directly(int *to, const int *from, int n)
{
#pragma accel parallel name(step)
    for (int i = 0; i < n; i++)
        to[i] = (from[i] * 3 + i) % 1009;
}

static void (*volatile step)(int *, const int *, int) = step_directly;

static inline int *new_array(int n)
{
    int *array = malloc(n * sizeof *array);
    for (int i = 0; i < n; i++)
        array[i] = i % 17;
    return array;
}

static inline void show(const int *array, int n)
{
    long check = 0;
    for (int i = 0; i < n; i++)
        check += (long)array[i] * (i % 19 + 1);
    printf("%ld\n", check);
}
