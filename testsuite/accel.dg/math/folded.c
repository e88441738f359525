/* With -ffast-math, GCC rewrites calls into functions of its own before the plugin sees them. */
/* { dg-do run } */
/* { dg-additional-options "-ffast-math" } */
#include <math.h>
#include <stdio.h>

enum { COUNT = 40 };

int main(void)
{
    static long whole[COUNT][6];
    static double powers[COUNT];
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        double x = 0.25 * (i - 20);
        whole[i][0] = (int)floor(x);
        whole[i][1] = (long)floorf((float)x);
        whole[i][2] = (int)ceil(x);
        whole[i][3] = (long long)ceil(x);
        whole[i][4] = (int)round(x);
        whole[i][5] = (int)rint(x);
        powers[i] = pow(10, x) + pow(exp(x), 1.5) + pow(i + 1, 1.0 / 3) + sin(x) / cos(x) +
                    pow(x, 3) * x + log(exp2(x) + 1);
    }
    for (int i = 0; i < COUNT; i++)
        printf("%ld %ld %ld %ld %ld %ld %g\n", whole[i][0], whole[i][1], whole[i][2], whole[i][3],
               whole[i][4], whole[i][5], powers[i]);
}
