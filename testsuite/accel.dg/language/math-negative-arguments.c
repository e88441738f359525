/* pow with a negative base and a whole exponent; fmod, cbrt and atan2 of negative values. */
/* { dg-do run } */
#include <math.h>
#include <stdio.h>

#define N 24
static float base[N], powered[N], wrapped[N], root[N], angle[N];
static double series[N];
static int order[N];

int main(void)
{
    for (int i = 0; i < N; i++) {
        base[i] = -4.375f + 0.25f * i;
        order[i] = i % 9 - 3;
    }
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        powered[i] = powf(base[i], (float)order[i]);
        series[i] = pow(-1.0, i) * pow(base[i], 3) / (i + 1);
        wrapped[i] = fmodf(base[i], 1.5f);
        root[i] = cbrtf(base[i]);
        angle[i] = atan2f(base[i], (float)order[i]);
    }
    for (int i = 0; i < N; i++)
        printf("%.9g %.9g %.9g %.9g %.9g\n", powered[i], series[i], wrapped[i], root[i], angle[i]);
    return 0;
}
