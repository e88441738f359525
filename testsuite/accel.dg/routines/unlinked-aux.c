/* The second file of unlinked.c. */
#include <stdio.h>

#define ROUTINE _Pragma("accel routine")
ROUTINE int counts(int x);
ROUTINE int is_odd(int x);

int unmarked(int x) { return x + 1; }

ROUTINE void logs(int x) { printf("%d\n", x); }

ROUTINE int calls_counts(int x) { return 2 * counts(x); }

ROUTINE int is_even(int x) { return x == 0 || is_odd(x - 1); }

ROUTINE unsigned differs(int x) { return 3u * x; }

ROUTINE __attribute__((weak)) int replaced(int x) { return x; }

/* All that this release may read of a later one's record. */
unsigned long __accel_routine_future[1] = {1000};
int future(int x) { return 7 * x; }

ROUTINE void add(int x, int *total) { *total += x; }

ROUTINE void keep_odd(int x, int *last)
{
    if (x & 1)
        *last = x;
}
