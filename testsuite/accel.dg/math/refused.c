/* Functions that devices lack, whose side effect the program reads, or that are the user's own. */
#define _GNU_SOURCE
#include <math.h>

void signs(int n, double *x)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        double size = lgamma(x[i]); /* { dg-warning "'lgamma' is not available" } */
        x[i] = size * signgam;
    }
}

void bessel(int n, double *x)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        x[i] = j0(x[i]); /* { dg-warning "'j0' is not available" } */
}

int iround(double x);

void namesake(int n, double *x)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        x[i] = iround(x[i]); /* { dg-warning "'iround', whose effects are unknown" } */
}
