/* Under fast math, a host loop may reach one element further than its subscript says. */
/* { dg-do run } */
/* { dg-additional-options "-ffast-math" } */
#include <stdio.h>

enum { N = 1000 };

__attribute__((noipa)) static double sample(int count, double width, double *values)
{
    double sum = 0;
    for (int round = 0; round < 3; round++) {
#pragma accel parallel
        for (int i = 0; i < N; i++)
            values[i] += 1;
        for (int j = 0; j < count; j++)
            sum += values[(int)(j / width)];
    }
    return sum;
}

/* As written this is 0, but GCC cancels `start`. */
__attribute__((noipa)) static double skip(double start, double step, double *values)
{
    double end = start + step, sum = 0;
    for (int round = 0; round < 3; round++) {
#pragma accel parallel
        for (int i = 0; i < N; i++)
            values[i] += 1;
        for (int j = 0; j < 4; j++)
            sum += values[(int)(end - start) * 300 + j];
    }
    return sum;
}

int main(void)
{
    static double values[2][N];
    printf("%g %g\n", sample(34, 0.55, values[0]), sample(8, 0.07, values[1]));
    printf("%g\n", skip(1e17, 2, values[0]));
}
