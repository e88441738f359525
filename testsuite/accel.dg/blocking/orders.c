/* A product is tiled in whatever order its loops stand, and with other loops around them. */
/* { dg-do run } */
/* { dg-launches 6 "barrier" } */
#include "matrices.h"

enum { ROWS = 37, COLUMNS = 45, DEPTH = 21 };

static void ikj(int rows, int columns, int depth, const float *a, const float *b, float *c)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int k = 0; k < depth; k++) {
            float factor = a[i * depth + k];
            for (int j = 0; j < columns; j++)
                c[i * columns + j] += factor * b[k * columns + j];
        }
}

static void scaled(int rows, int columns, int depth, double a[rows][depth],
                   double b[depth][columns], double c[rows][columns])
{
    int i, j, k;
#pragma accel parallel
    for (i = 0; i < rows; i++) {
        for (j = 0; j < columns; j++)
            c[i][j] *= 3;
        for (k = 0; k < depth; k++)
            for (j = 0; j < columns; j++)
                c[i][j] += 2 * a[i][k] * b[k][j];
    }
}

static void column_major(int rows, int columns, int depth, const int *a, const int *b, int *c)
{
#pragma accel parallel
    for (int j = 0; j < columns; j++) {
        for (int i = 0; i < rows; i++)
            c[j * rows + i] = 0;
        for (int k = 0; k < depth; k++)
            for (int i = 0; i < rows; i++)
                c[j * rows + i] += a[k * rows + i] * b[j * depth + k];
    }
}

static void kij(int rows, int columns, int depth, const float *a, const float *b, float *c)
{
#pragma accel parallel
    for (int k = 0; k < depth; k++)
        for (int i = 0; i < rows; i++)
            for (int j = 0; j < columns; j++)
                c[i * columns + j] += a[i * depth + k] * b[k * columns + j];
}

static void collapsed(int rows, int columns, int depth, const long *a, const long *b, long *c)
{
#pragma accel parallel collapse(3)
    for (int i = 0; i < rows; i++)
        for (int k = 0; k < depth; k++)
            for (int j = 0; j < columns; j++)
                c[i * columns + j] += a[i * depth + k] * b[k * columns + j];
}

static void by_rows(int rows, int columns, int depth, float **a, float **b, float **c)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int k = 0; k < depth; k++)
            for (int j = 0; j < columns; j++)
                c[i][j] += a[i][k] * b[k][j];
}

static float **rows_of(float *cells, int rows, int columns)
{
    float **table = malloc(rows * sizeof *table);
    for (int i = 0; i < rows; i++)
        table[i] = cells + i * columns;
    return table;
}

#define INPUTS(type) (void *)NEW(type, ROWS *DEPTH, 1), (void *)NEW(type, DEPTH *COLUMNS, 2)
#define TRY(function, type)                                                                        \
    do {                                                                                           \
        type *function##_c = NEW(type, ROWS * COLUMNS, 3);                                         \
        function(ROWS, COLUMNS, DEPTH, INPUTS(type), (void *)function##_c);                        \
        SHOW(function##_c, ROWS *COLUMNS);                                                         \
    } while (0)

int main(void)
{
    TRY(ikj, float);
    TRY(scaled, double);
    TRY(column_major, int);
    TRY(kij, float);
    TRY(collapsed, long);
    float *c = NEW(float, ROWS *COLUMNS, 4);
    by_rows(ROWS, COLUMNS, DEPTH, rows_of(NEW(float, ROWS *DEPTH, 5), ROWS, DEPTH),
            rows_of(NEW(float, DEPTH *COLUMNS, 6), DEPTH, COLUMNS), rows_of(c, ROWS, COLUMNS));
    SHOW(c, ROWS * COLUMNS);
}
