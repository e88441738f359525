/* A value that an atomic of 64 bits captures cannot be had otherwise. */
/* { dg-do run } */
/* { dg-also-on "no-64-bit-atomics level-zero-no-64-bit-atomics fpga" "'next' needs atomics of 64 bits" } */
#include <stdio.h>

enum { N = 1000 };

int main(void)
{
    static long next[] = {0xfffffff0, 5, -9}, tickets[N];
    long sum = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
#pragma accel atomic
        tickets[i] = next[i * i % 3]++;
    }
    for (int i = 0; i < N; i++)
        sum += tickets[i];
    printf("%ld %ld\n", next[0], sum);
}
