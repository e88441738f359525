/* Code that assumes there is no NaN must not be started from one. */
/* { dg-do run } */
/* { dg-additional-options "-ffinite-math-only -fno-signed-zeros" } */
#include "../show.h"

#include <math.h>

enum { ROWS = 300, COLUMNS = 40 };
static float cells[ROWS * COLUMNS], lows[COLUMNS], highs[COLUMNS], peaks[4];

static float larger(float one, float other)
{
    if (one > other)
        return one;
    return other;
}

int main(void)
{
    for (int i = 0; i < COUNT(cells); i++)
        cells[i] = (float)(i * 7919 % 12007);
    for (int j = 0; j < COLUMNS; j++)
        lows[j] = 1e9F;
#pragma accel parallel
    for (int i = 0; i < COUNT(cells); i++)
        lows[i % COLUMNS] = fminf(lows[i % COLUMNS], cells[i]);
#pragma accel parallel
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            highs[j] = fmaxf(cells[i * COLUMNS + j], highs[j]);
    float peak = 0;
#pragma accel parallel
    for (int i = 0; i < COUNT(cells); i++) {
        peaks[i & 3] = larger(peaks[i & 3], cells[i]);
        peak = larger(peak, cells[i]);
    }
    SHOW(lows);
    SHOW(highs);
    SHOW(peaks);
    printf("%g\n", peak);
}
