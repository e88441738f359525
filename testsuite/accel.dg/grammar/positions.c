/* A directive finds its loop wherever a statement can stand, and adds no warning. */
/* { dg-do run } */
/* { dg-additional-options "-g -Wall -Wextra -Wno-unknown-pragmas" } */
#include <stdio.h>

#define N 64
#define ADD(amount) _Pragma("accel parallel") for (int i = 0; i < N; i++) a[i] += amount

static int a[N];

static void braceless(int choice)
{
    if (choice)
#pragma accel parallel
        for (int i = 0; i < N; i++)
            a[i] += 1;
    else
#pragma accel parallel
        for (int i = 0; i < N; i++)
            a[i] += 10;
    for (int round = 0; round < 3; round++)
#pragma accel parallel
        for (int i = 0; i < N; i++)
            a[i] += round;
}

static void labelled(int choice)
{
    switch (choice) {
    case 0:
        ADD(100);
        break;
    default:
        goto skip;
    }
    ADD(1000);
skip:
    ADD(i);
}

static void with_other_pragmas(void)
{
#pragma accel parallel
#pragma GCC ivdep
#pragma GCC unroll 4
    for (int i = 0; i < N; i++)
        a[i] *= 2;
#pragma accel parallel
#pragma omp parallel for
    for (int i = 0; i < N; i++)
        a[i] -= 3;
}

static void in_nested_function(void)
{
#ifndef __clang__ /* which the linter is, and which has none */
    void nested(void)
    {
        ADD(7);
    }
    nested();
#endif
}

int main(void)
{
    for (int choice = 0; choice < 2; choice++) {
        braceless(choice);
        labelled(choice);
    }
    with_other_pragmas();
    in_nested_function();
    int last = ({ ADD(5); a[N - 1]; });
    printf("%d %d\n", a[0], last);
}
