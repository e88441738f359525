/* A loop's label may stand on either side of its directive, and a jump to it reaches both. */
/* { dg-do run } */
/* { dg-additional-options "-g -Wall" } */
#include "../show.h"

int main(void)
{
    int a[100] = {0}, rounds = 0, i;
    goto after;
before:
#pragma accel parallel if(rounds < 9)
    for (int j = 0; j < COUNT(a); j++)
        a[j] += j * rounds;
    if (rounds > 2)
        goto done;
#pragma accel parallel
after:
    for (i = 0; i < COUNT(a); i++)
        a[i] = a[i] * 3 + 1;
    rounds++;
    goto before;
done:
    SHOW(a);
}
