/* The ends of an inner loop lie more than LONG_MAX apart. */
/* { dg-do run } */
#include <limits.h>
#include <stdio.h>

int main(void)
{
    long sum = 0;
#pragma accel parallel
    for (int i = 0; i < 40; i++)
        for (long j = LONG_MIN + i; j < LONG_MAX / 4 * 3; j += 1L << 60)
            sum += j >> 58;
    printf("%ld\n", sum);
}
