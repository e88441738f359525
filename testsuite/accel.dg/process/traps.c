/* The program traps invalid arithmetic. That of the runtime and its drivers is none of its
 * business. */
/* { dg-do run } */
/* { dg-skip-oclgrind "it starts before the runtime does" } */
#define _GNU_SOURCE
#include "../show.h"

#include <fenv.h>

static double values[3000];

int main(void)
{
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW);
    int traps = fegetexcept();
    FILL(values, 1);
    for (int step = 0; step < 6000; step++) {
#pragma accel parallel
        for (int i = 0; i < (step ? COUNT(values) : 0); i++)
            values[i] += 2;
    }
    printf("%d\n", fegetexcept() == traps);
    SHOW(values);
}
