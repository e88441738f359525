/* A sum over a triangular nest, whose inner loop joins the grid. */
/* { dg-do run } */
/* { dg-final { scan-dump "*.air" {level [^\n]*#1} } } */
#include "../show.h"

static int a[90];

static long pairs(int n)
{
    long sum = 0;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (a[i] % 4)
            for (int j = i + 1; j < n; j++)
                sum += a[i] * a[j];
    return sum;
}

int main(void)
{
    FILL(a, 10);
    printf("%ld %ld %ld\n", pairs(90), pairs(1), pairs(2));
}
