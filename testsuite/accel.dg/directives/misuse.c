/* Each misused directive gets one message, and no data is lost. */
/* { dg-do run } */
/* { dg-stderr "misuse.c:19: the range of 'a' has not been entered" } */
/* { dg-stderr "misuse.c:20: the range of 'a' has a negative length" } */
/* { dg-stderr "misuse.c:21: the range of 'a' reaches beyond all memory" } */
/* { dg-stderr "misuse.c:22: the range of 'null' starts from a null pointer" } */
/* { dg-stderr "misuse.c:23: the range of 'pairs' is wider than its rows" } */
#include "step.h"

int main(void)
{
    int *a = new_array(N), *null = NULL, (*pairs)[2] = (void *)a, *rows[] = {NULL, a};
    volatile long three = 3;
#pragma accel data inout(a[:N]) in(null[:0], rows[:2][:N])
    for (int i = 0; i < 2; i++) {
        step(a, a, N);
        /* None of these has any effect. */

#pragma accel exit scratch(a[:N])
#pragma accel update device(a [N:-three])
#pragma accel enter in(a[:three << 61])
#pragma accel enter in(null[:N])
#pragma accel update device(pairs[:9][:three])
    }
#pragma accel update host(a[:N]) device(a[:N])
    show(a, N);
}
