/* Calls under conditions, in inner loops and in sums, and one that the host makes once. */
/* { dg-do run } */
/* { dg-env "ACCEL_MATH=portable" } */
/* { dg-final { scan-dump-not "*.cl" {tgamma\(} } } */
#include <math.h>
#include <stdio.h>

enum { COUNT = 300 };

int main(int argc, char **argv)
{
    static float series[COUNT];
    double sum = 0, order = argc + 2.5;
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        float total = 0;
        for (int k = 1; k <= i % 7; k++)
            total += k % 2 ? expf(-fmodf((float)i, (float)k)) : logf(2 + sinf((float)(i * k)));
        series[i] = total;
        if (i > 0)
            sum += log(i) / tgamma(order);
    }
    for (int i = 0; i < COUNT; i += 13)
        printf("%g\n", series[i]);
    printf("%g\n", sum);
}
