/* Generated code sets off no warning, even around unset variables, and passes GCC's checks. */
/* { dg-do run } */
/* { dg-additional-options "-Wall -Wextra -Wpedantic -Werror -fPIC -fchecking" } */
#include "../show.h"

int main(int argc, char **argv)
{
    int a[50], i, j, last;
    (void)argv;
#pragma accel parallel
    for (i = 0; i < 50; i++) {
        a[i] = 0;
        for (j = 0; j < 3; j++)
            a[i] += j * argc;
        last = a[i] + i;
    }
    printf("%d %d\n", j, last);
    SHOW(a);
}
