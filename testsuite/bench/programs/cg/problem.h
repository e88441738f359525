/* The host code that both versions of cg share: Poisson's equation in a cube, by seven-point
   differences, as a matrix in compressed rows. */
#ifndef ACCEL_BENCH_CG_PROBLEM_H
#define ACCEL_BENCH_CG_PROBLEM_H

#include "testsuite/bench/programs/common.h"

#include <math.h>

enum { MOST_ITERATIONS = 2000 };
/* For the norm of the residual over that of the right-hand side. */
static const double tolerance = 1e-8;

struct matrix {
    int rows;
    int *row_start, *column;
    double *value;
};

static inline struct matrix new_matrix(bool full_size)
{
    int side = full_size ? 160 : 23, rows = side * side * side, count = 0;
    struct matrix a = {rows, (int *)allocate(rows + 1, sizeof(int)),
                       (int *)allocate(7 * rows, sizeof(int)),
                       (double *)allocate(7 * rows, sizeof(double))};
    const int offsets[] = {-side * side, -side, -1, 0, 1, side, side * side};
    for (int row = 0; row < rows; row++) {
        int x = row % side, y = row / side % side, z = row / (side * side), last = side - 1;
        const bool is_inside[] = {z > 0, y > 0, x > 0, true, x < last, y < last, z < last};
        a.row_start[row] = count;
        for (int k = 0; k < 7; k++)
            if (is_inside[k]) {
                a.column[count] = row + offsets[k];
                a.value[count++] = offsets[k] == 0 ? 6 : -1;
            }
    }
    a.row_start[rows] = count;
    return a;
}

static inline double *new_right_side(int rows)
{
    double *b = (double *)allocate(rows, sizeof *b);
    for (int i = 0; i < rows; i++)
        b[i] = noise(i);
    return b;
}

static inline void show_progress(int iteration, double squared_residual, double began)
{
    if (iteration % 50 == 0)
        fprintf(stderr, "iteration %d: residual %.3e after %.3f s\n", iteration,
                sqrt(squared_residual), seconds() - began);
}

static inline void print_results(int rows, const double *x, int iterations)
{
    printf("iterations %d\nchecksum %.12e\n", iterations, checksum(rows, x));
}

static inline void free_problem(struct matrix *a, double *b, double *x)
{
    free(a->row_start);
    free(a->column);
    free(a->value);
    free(b);
    free(x);
}

#endif
