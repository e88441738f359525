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

/* Taken on the device, so that no data moves for it. */
static void show_bits(const double *cells)
{
    unsigned long hash = 0;
#pragma accel parallel
    for (int i = 0; i < CELLS; i++) {
        union {
            double number;
            unsigned long bits;
        } cell = {cells[i]};
        hash += (cell.bits ^ cell.bits >> 32) * (2 * i + 1);
    }
    printf("%lu\n", hash);
}

static void show(const double *cells)
{
    unsigned long hash = 0;
    for (const unsigned char *byte = (const void *)cells;
         byte < (const unsigned char *)(cells + CELLS); byte++)
        hash = hash * 31 + *byte;
    printf("%lu\n", hash);
}

/* Runs a statement between two kernels, at each step. */
#define BETWEEN(...)                                                                               \
    for (int step = 0; step < STEPS; step++) {                                                     \
        advance(cells, CELLS);                                                                     \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    advance(cells, CELLS);                                                                         \
    show_bits(cells)
