/* Loops are reached from the threads of the program's own OpenMP regions, and between those. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */
/* { dg-skip-oclgrind "it aborts when two threads run kernels at once" } */
#include "../show.h"

enum { ROWS = 6, N = 50000 };
static unsigned rows[ROWS][N], sums[ROWS];

static void advance(int row)
{
    unsigned sum = 0, *values = rows[row];
    for (int step = 0; step < 3; step++) {
#pragma accel parallel
        for (int i = 0; i < N; i++)
            sum += values[i] = 3 * values[i] + i + row;
    }
    sums[row] += sum;
}

int main(void)
{
#pragma omp parallel for num_threads(3) schedule(dynamic)
    for (int row = 0; row < ROWS; row++)
        advance(row);
    advance(0);
#pragma omp parallel num_threads(4)
#pragma omp single
    for (int row = 0; row < ROWS; row++) {
#pragma omp task
        advance(row);
    }
    advance(1);
    SHOW(rows);
    SHOW(sums);
}
