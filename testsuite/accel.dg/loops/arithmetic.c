/* Conversions, shifts, rotations and the library functions that are one operation. */
/* { dg-do run } */
#include "../show.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

enum { N = 400 };
static double real[N][8];
static uint64_t whole[N][8];

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        double x = (i - 200) / 8.0;
        float y = (float)x;
        uint32_t bits = (uint32_t)i * 2654435761U;
        union {
            float number;
            uint32_t bits;
        } both = {y};
        real[i][0] = floor(x) + ceilf(y) * 64 + trunc(x) * 4096;
        real[i][1] = rint(x) + nearbyintf(y);
        real[i][2] = sqrt(fabs(x));
        real[i][3] = sqrtf(fabsf(y)) / 3;
        real[i][4] = copysign(i, x) + fma(x, x, 1);
        real[i][5] = fmin(x, 3) * fmaxf(y, -2);
        real[i][6] = (float)bits;
        real[i][7] = (double)((uint64_t)bits << 32 | 0x401);
        whole[i][0] = (uint64_t)abs(i - 77) + (uint64_t)labs(i * -3L);
        whole[i][1] = bits << (i & 31) | bits >> (-i & 31);
        whole[i][2] = (uint32_t)(fabs(x) * 1.6e8);
        whole[i][3] = (uint64_t)(fabs(x) * 7e17);
        whole[i][4] = (uint64_t)(int8_t)x + (uint64_t)((int64_t)(int32_t)bits >> (i & 63));
        whole[i][5] = both.bits;
        whole[i][6] = !!signbit(x) + 2 * !!isfinite(1 / x) + 4 * !!isinf(1 / y);
        whole[i][7] = (uint8_t)((uint8_t)i << 3 | (uint8_t)i >> 5) + ~(uint64_t)(uint16_t)bits;
    }
    SHOW(real);
    SHOW(whole);
}
