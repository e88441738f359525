/* An inner loop that is never reached has a huge count, which must not size the grid. */
/* { dg-do run } */
#include <stdio.h>

static long total(int rows, int has_columns, long columns)
{
    long sum = 1;
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        if (has_columns)
            for (long j = 0; j < columns; j++)
                sum += i ^ j;
    return sum;
}

int main(void)
{
    printf("%ld %ld\n", total(40, 1, 7), total(40, 0, 1L << 50));
}
