/* Matrices whose rows are allocated one by one, for run tests. */
#ifndef ACCEL_TESTS_ROWS_H
#define ACCEL_TESTS_ROWS_H

#include "show.h"

#include <stdlib.h>

/* It is never freed. */
static inline double **new_matrix(int height, int width)
{
    static double *tables[1000], **next = tables;
    for (int i = 0; i < height; i++) {
        next[i] = malloc(width * sizeof(double));
        for (int j = 0; j < width; j++)
            next[i][j] = (double)((next - tables + i * 7L + j * 3L) % 11);
    }
    next += height;
    return next - height;
}

static inline void show_matrix(double *const *matrix, int height, int width)
{
    for (int i = 0; i < height; i++)
        show("row", matrix[i], width * sizeof(double));
}

#endif
