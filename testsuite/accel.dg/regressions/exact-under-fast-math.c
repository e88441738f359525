/* Fast math has no other way to compute these whole numbers, so the loops run and the data stays.
 */
/* { dg-do run } */
/* { dg-additional-options "-ffast-math" } */
/* { dg-max-bytes 52000 } */
#include "../show.h"

#include <math.h>

enum { N = 4000 };
static int values[N], results[N];

__attribute__((noipa)) static int sample(int level, int count, double share)
{
    int sum = 0;
    for (int step = 0; step < 8; step++) {
#pragma accel parallel
        for (int i = 0; i < (int)(0.5 * count + 1); i++)
            results[i] += values[i + (int)pow(2, level)];
        for (int k = 0; k < 4; k++)
            sum += results[(int)(share * count) + k];
    }
    return sum;
}

int main(void)
{
    FILL(values, 1);
    printf("%d\n", sample(3, N, 0.25));
    SHOW(results);
}
