/* A batch takes only its own rows of a sparse matrix, of a table of pointers and of a triangle. */
/* { dg-do run } */
/* { dg-env "ACCEL_MEMORY_LIMIT=32K" } */
/* { dg-max-bytes 400000 } */
#include <stdio.h>
#include <stdlib.h>

enum { N = 500, MOST = 24, SIDE = 110 };

static void show(const int *array, int count)
{
    long check = 0;
    for (int i = 0; i < count; i++)
        check += (long)array[i] * (i % 61 + 1);
    printf("%ld\n", check);
}

static void multiply(int n, const int *starts, const int *columns, const int *values, const int *x,
                     int *y)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        int sum = 0;
        for (int k = starts[i]; k < starts[i + 1]; k++)
            sum += values[k] * x[columns[k]];
        y[i] = sum;
    }
}

static void sum_rows(int n, int **rows, int *y)
{
#pragma accel parallel
    for (int i = 1; i < n; i++)
        for (int j = 0; j < MOST; j++)
            y[i] += rows[i][j] * j - rows[i - 1][j];
}

static void fill_upper(int n, int *square)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = i; j < n; j++)
            square[i * n + j] += i - 2 * j;
}

int main(void)
{
    static int starts[N + 1], columns[N * MOST], values[N * MOST], x[N], y[N], square[SIDE * SIDE];
    static int *rows[N];
    for (int i = 0; i < N; i++) {
        starts[i + 1] = starts[i] + (i < N / 2 ? i * 7 % MOST : MOST);
        x[i] = i % 9;
        rows[i] = malloc(MOST * sizeof **rows);
        for (int j = 0; j < MOST; j++)
            rows[i][j] = (i + j) % 17;
    }
    for (int k = 0; k < starts[N]; k++) {
        columns[k] = k * 37 % N;
        values[k] = k % 5 - 1;
    }
    multiply(N, starts, columns, values, x, y);
    show(y, N);
    sum_rows(N, rows, y);
    show(y, N);
    fill_upper(SIDE, square);
    show(square, SIDE * SIDE);
}
