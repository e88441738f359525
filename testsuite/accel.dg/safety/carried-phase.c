/* The marked loop hands a rotating phase from each iteration to the next. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "'phase_cos'" } */
#include <math.h>
#include <stdio.h>

enum { FREQUENCIES = 5000 };
static double sum_cos[FREQUENCIES];

int main(void)
{
    for (int observation = 1; observation <= 20; observation++) {
        double step_sin = sin(1e-4 * observation), step_cos = cos(1e-4 * observation);
        double phase_sin = 0, phase_cos = 1;
#pragma accel parallel
        for (int j = 0; j < FREQUENCIES; j++) { /* { dg-warning "needs .*'phase_cos'" } */
            sum_cos[j] += phase_cos;
            double old = phase_cos;
            phase_cos = old * step_cos - phase_sin * step_sin;
            phase_sin = phase_sin * step_cos + old * step_sin;
        }
    }
    for (int j = 0; j < FREQUENCIES; j += 700)
        printf("%.9g\n", sum_cos[j]);
    return 0;
}
/* { dg-message "one iteration sets|the next one uses" "notes" { target *-*-* } 0 } */
