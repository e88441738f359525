/* The loop calls a function that is compiled in another file. */
/* { dg-do run } */
/* { dg-additional-sources "routine-callee-aux.c" } */
#include <stdio.h>

#pragma accel routine
unsigned mix(unsigned value, int rounds);

int main(void)
{
    static unsigned hash[5000];
#pragma accel parallel
    for (int i = 0; i < 5000; i++)
        hash[i] = mix(i, i % 5);
    unsigned check = 0;
    for (int i = 0; i < 5000; i++)
        check = check * 31 + hash[i];
    printf("%u\n", check);
    return 0;
}
