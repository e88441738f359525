/* An array that each iteration sets before it reads is not uploaded. One that only some do, is. */
/* { dg-do run } */
/* { dg-env "ACCEL_MEMORY_LIMIT=16K" } */
/* { dg-max-bytes 48000 } */
#include <stdio.h>

enum { N = 4000 };
static int set[N], mixed[N];

int main(void)
{
    for (int i = 0; i < N; i++)
        set[i] = mixed[i] = i % 11;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        set[i] = i;
        if (i % 3 == 0)
            mixed[i] = 1;
        for (int k = 0; k < i % 4; k++)
            set[i] += mixed[i] * k;
    }
    long check = 0;
    for (int i = 0; i < N; i++)
        check += (long)(set[i] + mixed[i]) * (i % 61 + 1);
    printf("%ld\n", check);
}
