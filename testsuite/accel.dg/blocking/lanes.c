/* Several threads share a row's sums, unless their order matters. */
/* { dg-do run } */
/* { dg-launches 4 "barrier" } */
#include "matrices.h"

#include <math.h>

static void multiply(int rows, int columns, const double *a, const double *x, double *y)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            y[i] += a[i * columns + j] * x[j];
}

static void sparse(int rows, const int *starts, const int *places, const float *values,
                   const float *x, float *y)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        float sum = y[i];
        for (int k = starts[i]; k < starts[i + 1]; k++)
            sum -= values[k] * x[places[k]];
        if (starts[i + 1] > starts[i])
            y[i] = sum;
    }
}

/* The second loop needs the first one's results in every lane. */
static void spread(int rows, int columns, const float *a, int *above)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        float least = INFINITY, most = -INFINITY;
        for (int j = 0; j < columns; j++) {
            least = fminf(least, a[i * columns + j] + j % 9);
            most = fmaxf(most, a[i * columns + j] + i);
        }
        int count = 0;
        for (int j = 0; j < columns; j++)
            if (2 * a[i * columns + j] + i > least + most)
                count += j;
        above[i] = count;
    }
}

static void few_rows(int rows, int columns, const long *a, long *checks)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        long check = 0;
        for (int j = 0; j < columns; j++)
            check ^= a[i * columns + j] * j;
        checks[i] = check;
    }
}

static void in_order(int rows, int columns, const float *a, float *sums)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        float sum = 1 << 24;
#pragma accel seq
        for (int j = 0; j < columns; j++)
            sum += a[i * columns + j];
        sums[i] = sum;
    }
}

int main(void)
{
    enum { ROWS = 45, COLUMNS = 211, CELLS = ROWS * COLUMNS };
    double *y = NEW(double, ROWS, 1);
    float *a = NEW(float, CELLS, 2), *z = NEW(float, ROWS, 3);
    int *starts = NEW(int, ROWS + 1, 4), *above = NEW(int, ROWS, 5);
    long *checks = NEW(long, 3, 6);
    for (int i = 0; i < ROWS; i++)
        starts[i + 1] = starts[i] + i % 7 * 11;
    multiply(ROWS, COLUMNS, NEW(double, CELLS, 7), NEW(double, COLUMNS, 8), y);
    SHOW(y, ROWS);
    sparse(ROWS, starts, NEW(int, CELLS, 9), a, NEW(float, 8, 10), z);
    SHOW(z, ROWS);
    spread(ROWS, COLUMNS, a, above);
    SHOW(above, ROWS);
    few_rows(3, 9001, NEW(long, 3 * 9001, 11), checks);
    SHOW(checks, 3);
    /* These take 64, 128 and 256 lanes, which merge in two rounds. */
    for (int columns = 2101; columns < 9000; columns *= 2) {
        int cells = ROWS * columns;
        multiply(ROWS, columns, NEW(double, cells, 12), NEW(double, columns, 13), y);
        SHOW(y, ROWS);
    }
    in_order(ROWS, COLUMNS, a, z);
    SHOW(z, ROWS);
}
