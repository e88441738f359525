/* A device with no double gets no loop that needs it. */
/* { dg-do run } */
/* { dg-also-on "no-fp64 level-zero-no-fp64" "'precise' needs double, which the device lacks; use float|it computes in double, which the device lacks; write 0.1f" } */
/* { dg-also-on fpga } */
#include <stdio.h>

enum { N = 100 };

static double precise[N];
static float rough[N];

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        rough[i] = (float)(i * 0.1);
#pragma accel parallel
    for (int i = 0; i < N; i++)
        precise[i] = rough[i] / 3.0;
    printf("%a %a\n", rough[N - 1], precise[N - 1]);
}
