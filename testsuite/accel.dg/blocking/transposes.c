/* A load that runs across the stores is turned in local memory. */
/* { dg-do run } */
/* { dg-launches 3 "barrier" } */
#include "matrices.h"

enum { ROWS = 75, COLUMNS = 67, CELLS = ROWS * COLUMNS, ALIGNED_ROWS = 72 };

static void turn(int rows, int columns, const float *in, float *out)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            out[j * rows + i] = in[i * columns + j];
}

static void add_turned(int rows, int columns, const double *in, double *out)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            out[i * columns + j] += 2 * in[j * rows + i] + in[i * columns + j];
}

static void rotate(int rows, int columns, const unsigned char *in, short *out)
{
#pragma accel parallel
    for (int plane = 0; plane < 2; plane++)
        for (int i = 0; i < rows; i++)
            for (int j = 0; j < columns; j++)
                out[(plane * rows + i) * columns + j] =
                    in[(plane * columns + j) * rows + rows - 1 - i];
}

int main(void)
{
    float *turned = NEW(float, CELLS, 1);
    double *sums = NEW(double, CELLS, 2);
    short *rotated = NEW(short, 2 * CELLS, 3);
    turn(ROWS, COLUMNS, NEW(float, CELLS, 4), turned);
    SHOW(turned, CELLS);
    turn(ALIGNED_ROWS, COLUMNS, NEW(float, CELLS, 7), turned);
    SHOW(turned, CELLS);
    add_turned(ROWS, COLUMNS, NEW(double, CELLS, 5), sums);
    SHOW(sums, CELLS);
    rotate(ROWS, COLUMNS, NEW(unsigned char, 2 * CELLS, 6), rotated);
    SHOW(rotated, 2 * CELLS);
}
