/* Conjugate gradients on a sparse matrix. */
#include "testsuite/bench/programs/cg/problem.h"

static void multiply(const struct matrix *a, const double *x, double *y)
{
#pragma omp parallel for
#pragma accel parallel
    for (int i = 0; i < a->rows; i++) {
        double sum = 0;
        for (int k = a->row_start[i]; k < a->row_start[i + 1]; k++)
            sum += a->value[k] * x[a->column[k]];
        y[i] = sum;
    }
}

static double dot(int n, const double *x, const double *y)
{
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
#pragma accel parallel
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

/* y = alpha x + beta y */
static void combine(int n, double alpha, const double *x, double beta, double *y)
{
#pragma omp parallel for
#pragma accel parallel
    for (int i = 0; i < n; i++)
        y[i] = alpha * x[i] + beta * y[i];
}

/* Solves a x = b, and returns the number of iterations. */
static int solve(const struct matrix *a, const double *b, double *x)
{
    int n = a->rows, iterations = 0;
    double began = seconds();
    double *r = allocate(n, sizeof *r), *p = allocate(n, sizeof *p), *q = allocate(n, sizeof *q);
    double rho = dot(n, b, b), goal = tolerance * tolerance * rho;
    memset(x, 0, n * sizeof *x);
    memcpy(r, b, n * sizeof *r);
    memcpy(p, b, n * sizeof *p);
    while (rho > goal && iterations < MOST_ITERATIONS) {
        multiply(a, p, q);
        double alpha = rho / dot(n, p, q), previous_rho = rho;
        combine(n, alpha, p, 1, x);
        combine(n, -alpha, q, 1, r);
        rho = dot(n, r, r);
        combine(n, 1, r, rho / previous_rho, p);
        show_progress(++iterations, rho, began);
    }
    free(r);
    free(p);
    free(q);
    return iterations;
}

int main(int argc, char **argv)
{
    struct matrix a = new_matrix(is_full_size(argc, argv));
    double *b = new_right_side(a.rows), *x = allocate(a.rows, sizeof *x);
    start_stopwatch();
    int iterations = solve(&a, b, x);
    stop_stopwatch();
    print_results(a.rows, x, iterations);
    free_problem(&a, b, x);
    return EXIT_SUCCESS;
}
