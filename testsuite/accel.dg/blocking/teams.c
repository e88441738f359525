/* A group shares the inner loops of a row, whatever lies between them. */
/* { dg-do run } */
/* { dg-launches 6 "barrier" } */
/* { dg-also-on "groups-of-3" } */
#include "matrices.h"

#include <math.h>

enum { ROWS = 11, COLUMNS = 301, CELLS = ROWS * COLUMNS };

static void softmax(int rows, int columns, const float *in, float *out, float *sums)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        const float *row = in + i * columns;
        float most = row[0], sum = 0;
        for (int j = 1; j < columns; j++)
            if (row[j] > most)
                most = row[j];
        for (int j = 0; j < columns; j++)
            sum += out[i * columns + j] = ldexpf(1, (int)(row[j] - most));
        sums[i] = sum;
        for (int j = 0; j < columns; j++)
            out[i * columns + j] *= 128 * sums[i];
    }
}

static void centre(int rows, int columns, long *cells)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        long sum = 0;
        for (int j = 0; j < columns; j++)
            sum += cells[i * columns + j];
        if (sum % 3 == 0)
            continue;
        for (int j = 0; j < columns; j++)
            cells[i * columns + j] -= sum;
    }
}

static void smooth(int rows, int columns, int steps, unsigned *cells, unsigned *next)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int step = 0; step < steps; step++) {
            unsigned *row = cells + i * columns;
            for (int j = 1; j < columns - 1; j++)
                next[i * columns + j] = row[j - 1] + 2 * row[j] + row[j + 1];
            row[0] += next[i * columns + 5];
            for (int j = 1; j < columns - 1; j++)
                row[j] = next[i * columns + j];
        }
}

static long planes(int count, int height, int width, int (*cells)[height][width])
{
    long total = 0;
#pragma accel parallel
    for (int i = 0; i < count; i++) {
        int sum = 0;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                sum += cells[i][y][x] * x;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                cells[i][y][x] += sum + y;
        total += sum;
    }
    return total;
}

static void reversed(int rows, int (*cells)[COLUMNS])
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        int copy[COLUMNS];
        for (int j = 0; j < COLUMNS; j++)
            copy[j] = cells[i][j];
        for (int j = 0; j < COLUMNS; j++) {
            int powers[4] = {1, j, j * j, i};
            cells[i][j] = copy[COLUMNS - 1 - j] + powers[copy[j] & 3];
        }
    }
}

static int normalise_sparse(int rows, const int *starts, double *values)
{
    int longest = -1;
    double most = 0;
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        double sum = 0;
        for (int k = starts[i]; k < starts[i + 1]; k++)
            sum += values[k];
        for (int k = starts[i]; k < starts[i + 1]; k++)
            values[k] *= sum;
        if (sum > most) {
            most = sum;
            longest = i;
        }
    }
    return longest;
}

int main(void)
{
    float *out = NEW(float, CELLS, 1), *sums = NEW(float, ROWS, 2);
    softmax(ROWS, COLUMNS, NEW(float, CELLS, 3), out, sums);
    SHOW(out, CELLS);
    long *longs = NEW(long, CELLS, 4);
    centre(ROWS, COLUMNS, longs);
    SHOW(longs, CELLS);
    int *ints = NEW(int, CELLS, 5), *starts = NEW(int, ROWS + 1, 6);
    smooth(ROWS, COLUMNS, 3, (unsigned *)ints, NEW(unsigned, CELLS, 7));
    SHOW(ints, CELLS);
    ints = NEW(int, CELLS, 8);
    printf("%ld\n", planes(ROWS, 7, 43, (void *)ints));
    reversed(ROWS, (void *)ints);
    SHOW(ints, CELLS);
    for (int i = 0; i < ROWS; i++)
        starts[i + 1] = starts[i] + i % 5 * 61;
    double *values = NEW(double, CELLS, 9);
    printf("%d\n", normalise_sparse(ROWS, starts, values));
    SHOW(values, CELLS);
}
