/* A grid of 512 KiB that a kernel changes in every element, so that any stale byte shows. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 256, CELLS = SIDE * SIDE, STEPS = 3 };

static void advance(double *cells, int count)
{
#pragma accel parallel
    for (int i = 0; i < count; i++)
        cells[i] = cells[i] / 2 + i % 13;
}

static double *new_grid(void)
{
    double *cells = malloc(CELLS * sizeof *cells);
    for (int i = 0; i < CELLS; i++)
        cells[i] = i % 29;
    return cells;
}

static void show(const double *cells)
{
    double sum = 0;
    for (int i = 0; i < CELLS; i++)
        sum += cells[i] * (i % 31 + 1);
    printf("%.17g\n", sum);
}

/* Runs a statement between two kernels, at each step. */
#define BETWEEN(...)                                                                               \
    for (int step = 0; step < STEPS; step++) {                                                     \
        advance(cells, CELLS);                                                                     \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    advance(cells, CELLS)
