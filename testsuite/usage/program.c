/* A program in C89 with each kind of code that the plugin generates. Its numbers are exact in any
   order. It ends by printing them, in the locale that the environment names. */
#include "routine.h"

#include <assert.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 40000, BINS = 8, WIDTH = 4 };

struct totals {
    double sum;
    int largest;
};

static double cells[COUNT];
static int bins[BINS];

static void fill(double *values, int count, int divisor)
{
    int i;
#pragma accel parallel name(fill) if (count > 0)
    for (i = 0; i < count; i++) {
        assert(divisor > 0);
        values[i] = scaled(i % divisor) + (1 << i % 4) + 0.25;
    }
}

static void smooth(const double *from, double *to, int count)
{
    double window[WIDTH];
    int i, j;
#pragma accel parallel name(smooth)
    for (i = 0; i < count - WIDTH; i++) {
        memcpy(window, from + i, sizeof window);
        to[i] = 0;
        for (j = 0; j < WIDTH; j++)
            to[i] += window[j] / WIDTH;
    }
}

static struct totals add_up(const double *values, int count)
{
    struct totals found = {0, 0};
    int i, whole;
#pragma accel parallel name(add_up)
    for (i = 0; i < count; i++) {
        whole = (int)values[i];
        found.sum += values[i];
        if (whole > found.largest)
            found.largest = whole;
        bins[whole % BINS]++;
    }
    return found;
}

int main(void)
{
    double *values = calloc(COUNT, sizeof *values);
    struct totals found;
    int step;
    if (!values || !setlocale(LC_ALL, ""))
        abort();
    for (step = 0; step < 3; step++) {
#pragma accel graph name(pair)
        {
#pragma accel task name(first)
            fill(values, COUNT, 7 + step);
#pragma accel task name(second)
            smooth(values, cells, COUNT);
        }
        cells[step] += values[step + 1];
    }
#pragma accel data in(cells)
    found = add_up(cells, COUNT);
    printf("%.4f %d %d\n", found.sum, found.largest, bins[5]);
    free(values);
    return 0;
}
