/* Subnormal floats as array elements, a scalar argument, a literal and a result. */
/* { dg-do run } */
#include <math.h>
#include <stdio.h>

#define N 64
static float tiny[N], shrunk[N], grown[N];
static int positive[N];

static void rescale(float offset)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        shrunk[i] = tiny[i] * 0.125f + offset;
        grown[i] = (tiny[i] + 0x1p-140f) * 0x1p100f;
        positive[i] = tiny[i] > 0.0f;
    }
}

int main(void)
{
    for (int i = 0; i < N; i++)
        tiny[i] = ldexpf((float)(i * 5 % 16), -142 + i / 3);
    rescale(0x1p-144f);
    unsigned sum = 0;
    for (int i = 0; i < N; i++)
        sum = sum * 31 + (unsigned)positive[i] + 2 * (unsigned)ldexp(shrunk[i], 145);
    printf("%u\n", sum);
    for (int i = 0; i < N; i += 9)
        printf("%.9g %.9g\n", shrunk[i], grown[i]);
    return 0;
}
