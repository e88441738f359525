/* A negative counter of 8 bits falls until it wraps around, and only then meets its bound. */
/* { dg-do run } */
/* { dg-runs-on device seq } */
/* { dg-stderr "a counter wraps around" } */
#include <stdio.h>

static long total(int start)
{
    long sum = 0;
#pragma accel parallel
    for (signed char i = (signed char)start; i != 0; i--)
        sum += i * i;
    return sum;
}

int main(void)
{
    printf("%ld\n", total(100));
    printf("%ld\n", total(-2));
}
