/* The rows of a `double **` need no clause. */
/* { dg-do run } */
#include "../rows.h"

enum { N = 19, M = 13 };

static void multiply(int n, int m, double **a, double **b, double **c)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            c[i][j] = 0;
            for (int k = 0; k < m; k++)
                c[i][j] += a[i][k] * b[k][j];
        }
}

/* The tables of `from` and `to` are neighbours, so the guards matter. */
static void smooth(int n, int m, double **from, double **to)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            to[i][j] = (i > 0 ? from[i - 1][j] : 0) + (i + 1 < n ? from[i + 1][j] : 0) +
                       (j > 0 ? from[i][j - 1] : 0) + from[(i + 2) % n][(j + 1) % m];
}

static void scale(int n, int m, double **from, double **to)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            to[i][j] = 2 * from[i][j];
}

static void sum_columns(int n, int m, double **a)
{
#pragma accel parallel
    for (int j = 0; j < m; j++)
        for (int i = 1; i < n; i++)
            a[i][j] += a[i - 1][j];
}

static void fill_cube(int n, int m, double ***cube)
{
#pragma accel parallel
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < m; k++)
                cube[i][j][k] += i + j * k;
}

int main(void)
{
    double **b = new_matrix(M, N), **a = new_matrix(N, M), **d = new_matrix(N, M);
    double **c = new_matrix(N, N), on_stack[M] = {1, 2, 3};
    static double in_data[M] = {4, 5};
    a[2] = on_stack;
    d[5] = in_data;
    multiply(N, M, a, b, c);
    smooth(N, M, a, d);
    scale(N, M, d, d);
    sum_columns(N, M, d);
    fill_cube(N, M, (double **[]){a, d});
    show_matrix(a, N, M);
    show_matrix(c, N, N);
    show_matrix(d, N, M);
}

/* { dg-final { scan-dump "multiply*.air" {level [^ ]+ #1} } } */
