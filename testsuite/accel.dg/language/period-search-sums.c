/* Every iteration adds into the same array elements: a reduction, though no clause says so. */
/* { dg-do run } */
#include <math.h>
#include <stdio.h>

enum { OBSERVATIONS = 165, FREQUENCIES = 2001 };
static double times[OBSERVATIONS], values[OBSERVATIONS];
static double sum_sin2[FREQUENCIES], sum_cos_value[FREQUENCIES];

int main(void)
{
    for (int i = 0; i < OBSERVATIONS; i++) {
        times[i] = 5.7 * i + i % 7 * 0.31;
        values[i] = 2 + sin(0.9 * times[i]);
    }
#pragma accel parallel
    for (int i = 0; i < OBSERVATIONS; i++)
        for (int j = 0; j < FREQUENCIES; j++) {
            double phase = times[i] * (0.4 + 0.001 * j);
            sum_sin2[j] += sin(phase) * sin(phase);
            sum_cos_value[j] += cos(phase) * values[i];
        }
    for (int j = 0; j < FREQUENCIES; j += 250)
        printf("%.9g %.9g\n", sum_sin2[j], sum_cos_value[j]);
    return 0;
}
