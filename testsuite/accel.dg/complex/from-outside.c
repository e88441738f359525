/* Complex variables from outside the loop: one only read, a temporary and a sum. */
/* { dg-do run } */
#include <complex.h>
#include <stdio.h>

enum { COUNT = 99 };

static double complex a[COUNT], b[COUNT];

static double complex weighted_dot(int n, float complex weight)
{
    double complex sum = 1, term = 0;
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        term = a[i] * weight;
        sum += term * conj(b[i]);
    }
    return sum + term;
}

int main(void)
{
    for (int i = 0; i < COUNT; i++) {
        a[i] = i + 2 * I;
        b[i] = 1 - i * I;
    }
    double complex result = weighted_dot(COUNT, 2 + I);
    printf("%.0f %.0f\n", creal(result), cimag(result));
}
