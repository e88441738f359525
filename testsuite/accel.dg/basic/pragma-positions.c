/* The directive as the brace-less body of for, if, else and a label, and through a macro. */
/* { dg-do run } */
#include <stdio.h>

#define N 1000
#define PARALLEL _Pragma("accel parallel")
static int a[N], grid[40][25];

int main(int argc, char **argv)
{
    (void)argv;
    for (int t = 0; t < 3; t++)
#pragma accel parallel
        for (int i = 0; i < N; i++)
            a[i] += i + 1;

    /* clang-format off */
    if (argc > 5)
#pragma accel parallel
        for (int i = 0; i < N; i++)
            a[i] = -1;
    else
#pragma accel parallel inout(a[0:N]), \
        name(doubling) /* a comment */
        for (int i = 0; i < N; i++)
            a[i] *= 2;
    /* clang-format on */

    switch (argc) {
    case 1:
        PARALLEL for (int i = 0; i < N; i++) a[i] += 7;
        break;
    }

#pragma accel parallel
    for (int i = 0; i < 40; i++)
#pragma accel parallel
        for (int j = 0; j < 25; j++)
            grid[i][j] = a[i * 25 + j] - j;

    long check = 0;
    for (int i = 0; i < N; i++)
        check += (long)grid[i / 25][i % 25] * (i % 37 + 1);
    printf("%ld\n", check);
    return 0;
}
