/* From GCC 14 on, and where the processor can, these flags fuse in the front end. */
/* { dg-do run } */
/* { dg-additional-options "-ffp-contract=on -march=native" } */
#include "../show.h"

int main(void)
{
    double x[200], y[200], sum = 0;
    FILL(x, 1);
    FILL(y, 2);
#pragma accel parallel
    for (int i = 0; i < COUNT(x); i++) {
        sum += x[i] * y[i];
        y[i] = 3 * x[i] - y[i];
        x[i] = 1 - x[i] * y[i];
        x[i] = -x[i] * y[i] - y[i];
    }
    printf("%g\n", sum);
    SHOW(x);
}
