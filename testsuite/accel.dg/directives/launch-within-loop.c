/* A marked loop that runs sequentially shares kept data with the marked loops that it calls. */
/* { dg-do run } */
/* { dg-runs-on device seq } */
/* { dg-stderr "its 'if' clause is false" none } */
#include "../show.h"

enum { ROWS = 4, N = 1000 };
static double cells[ROWS * N], firsts[ROWS];

static void scale(double *row)
{
#pragma accel parallel
    for (int j = 0; j < N; j++)
        row[j] = 2 * row[j] + 1;
}

static void keep_and_scale(double *row)
{
#pragma accel enter in(row [0:N])
    scale(row);
}

static void keep_within(int is_parallel)
{
#pragma accel parallel if (is_parallel)
    for (int k = 0; k < ROWS; k++) {
        keep_and_scale(cells + k * N);
        firsts[k] = cells[k * N];
    }
    SHOW(firsts);
}

int main(int argc, char **argv)
{
    (void)argv;
#pragma accel data inout(cells)
    {
#pragma accel parallel if (argc > 100)
        for (int k = 0; k < ROWS; k++) {
            scale(cells + k * N);
            firsts[k] = cells[k * N]++;
            scale(cells + k * N);
        }
    }
    SHOW(firsts);
    SHOW(cells);
    keep_within(argc > 100);
}
