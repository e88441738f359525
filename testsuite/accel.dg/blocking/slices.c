/* A few long rows are each shared by several groups, in one launch for each phase. */
/* { dg-do run } */
/* { dg-launches 4 "phase" } */
#include "matrices.h"

enum { LENGTH = 20011 };

static void sums(int rows, int columns, const double *a, double *y)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            y[i] += a[i * columns + j];
}

static void standardise(int rows, int columns, long *cells, long *squares)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        long sum = cells[i * columns], square = 0;
        for (int j = 0; j < columns; j++)
            sum += cells[i * columns + j];
        for (int j = 0; j < columns; j++)
            square += (cells[i * columns + j] - sum % 11) * j;
        squares[i] += square;
        if (i == 0)
            for (int j = 0; j < columns; j++)
                cells[i * columns + j] += squares[i] + sum;
    }
}

static void peaks(int rows, int columns, const float *a, int *places)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        float most = -1;
        int place = -1;
        for (int j = 0; j < columns; j++)
            if (a[i * columns + j] >= most) {
                most = a[i * columns + j];
                place = j;
            }
        places[i] = place;
    }
}

static void channels(int count, int height, int width, const int *cells, int *totals)
{
#pragma accel parallel
    for (int i = 0; i < count; i++) {
        int sum = 0;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                sum += cells[(i * height + y) * width + x] * y;
        totals[i] = sum;
    }
}

int main(void)
{
    double *y = NEW(double, 2, 1);
    sums(2, LENGTH, NEW(double, 2 * LENGTH, 2), y);
    SHOW(y, 2);
    long *cells = NEW(long, 2 * LENGTH, 3), *squares = NEW(long, 2, 4);
    standardise(2, LENGTH, cells, squares);
    SHOW(cells, 2 * LENGTH);
    SHOW(squares, 2);
    int *results = NEW(int, 2, 5);
    peaks(2, LENGTH, NEW(float, 2 * LENGTH, 6), results);
    SHOW(results, 2);
    channels(2, 3, LENGTH / 3, NEW(int, 2 * LENGTH, 7), results);
    SHOW(results, 2);
}
