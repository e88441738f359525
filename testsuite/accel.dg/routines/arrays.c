/* Routines that take pointers into shared arrays. */
/* { dg-do run } */
/* { dg-additional-sources "physics-aux.c tables-aux.c" } */
/* { dg-env "ACCEL_VERIFY=1" } */
#include "physics.h"

#include <stdio.h>

enum { ROWS = 12, WIDTH = 9 };

static void smooth_rows(int rows, int width, double *to, const double *from)
{
#pragma accel parallel independent in(from[0:rows * width]) inout(to[0:rows * width])
    for (int i = 0; i < rows; i++)
        smooth(width, to + i * width, &from[i * width]);
}

/* What a routine only reads cannot make iterations depend on each other. */
static void multiply(int rows, int width, double *products, const double *matrix)
{
#pragma accel parallel in(matrix[0:rows * width])
    for (int i = 0; i < rows; i++)
        for (int k = 0; k < rows; k++)
            products[i * rows + k] = dot(matrix + i * width, matrix + k * width, width);
}

int main(void)
{
    static double before[ROWS * WIDTH], after[ROWS * WIDTH], products[ROWS * ROWS];
    int keys[ROWS][WIDTH];
    long places[ROWS];
    vector directions[ROWS];
    for (int i = 0; i < ROWS * WIDTH; i++) {
        before[i] = keys[i / WIDTH][i % WIDTH] = i * i % 23;
        after[i] = -i;
        directions[i / WIDTH] = (vector){i, 1, 2};
    }
    smooth_rows(ROWS, WIDTH, after, before);
    multiply(ROWS, WIDTH, products, after);

    /* Declarations give these their ranges. */
#pragma accel parallel independent
    for (int i = 0; i < ROWS; i++) {
        places[i] = greatest(keys[i], keys[i] + WIDTH) - keys[i];
        normalise(&directions[i]);
    }
    for (int i = 0; i < ROWS; i++)
        printf("%f %f %f %ld %f\n", after[i * WIDTH], after[i * WIDTH + 3], products[i * 11],
               places[i], directions[i].z);
}
