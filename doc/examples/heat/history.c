#include "history.h"

#include <stdio.h>

static int steps, peak_step;
static double peak;

void history_add(double hottest)
{
    steps++;
    if (hottest > peak) {
        peak = hottest;
        peak_step = steps;
    }
}

void history_print(void)
{
    printf("peak %.3f in step %d of %d\n", peak, peak_step, steps);
}
