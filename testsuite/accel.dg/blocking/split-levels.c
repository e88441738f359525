/* Several inner loops are one level only while each index keeps to its own elements. */
/* { dg-do run } */
/* { dg-launches 2 "thread #1" } */
#include "matrices.h"

enum { ROWS = 9, COLUMNS = 70, CELLS = ROWS * COLUMNS };

static void twice(int rows, int columns, const int *in, int *out, int *other)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns; j++)
            out[i * columns + j] = in[i * columns + j] + i;
        for (int j = 0; j < columns; j++)
            other[i * columns + j] = out[i * columns + j] * in[i * columns + columns - 1 - j];
    }
}

static void steps(int rows, int columns, int count, unsigned *cells)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int step = 0; step < count; step++)
            for (int j = 0; j <= i * 7 && j < columns; j++)
                cells[i * columns + j] = cells[i * columns + j] * 3 + step;
}

static void shifted(int rows, int columns, int *cells, int *out)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns - 1; j++)
            cells[i * columns + j] += j;
        for (int j = 0; j < columns - 1; j++)
            out[i * columns + j] = cells[i * columns + j + 1];
    }
}

static void sheared(int rows, int columns, unsigned *cells)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int step = 0; step < 5; step++)
            for (int j = 0; j < columns - 5; j++)
                cells[i * columns + j + step] = cells[i * columns + j + step] * 3 + step;
}

int main(void)
{
    int *in = NEW(int, CELLS, 1), *out = NEW(int, CELLS, 2), *other = NEW(int, CELLS, 3);
    twice(ROWS, COLUMNS, in, out, other);
    SHOW(other, CELLS);
    twice(ROWS, COLUMNS, in, in, other);
    SHOW(other, CELLS);
    steps(ROWS, COLUMNS, 4, (unsigned *)out);
    SHOW(out, CELLS);
    shifted(ROWS, COLUMNS, in, out);
    SHOW(out, CELLS);
    sheared(ROWS, COLUMNS, (unsigned *)in);
    SHOW(in, CELLS);
}
