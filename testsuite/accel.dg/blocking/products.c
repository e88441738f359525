/* Products of every form go through local memory, at sizes that are no multiple of a tile. */
/* { dg-do run } */
/* { dg-launches 7 "barrier" } */
#include "matrices.h"

static void plain(int m, int n, int k, const float *a, const float *b, float *c)
{
#pragma accel parallel
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] * b[p * n + j];
            c[i * n + j] = sum;
        }
}

static void in_place(long m, long n, long k, double a[m][k], double b[n][k], double c[m][n])
{
#pragma accel parallel
    for (long i = 0; i < m; i++)
        for (long j = 0; j < n; j++) {
            c[i][j] *= 2;
            for (long p = 0; p < k; p++)
                c[i][j] -= 3 * a[i][p] * b[j][p];
        }
}

static void by_columns(int m, int n, int k, int adds, const double *a, const double *b, double *c)
{
#pragma accel parallel
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int p = 0; p < k; p++)
                sum += a[i + p * m] * b[p + j * k];
            if (adds && i != j)
                c[i + j * m] += sum;
            else if (sum > 200)
                c[i + j * m] = sum;
        }
}

static void shortest(int m, int n, int k, const unsigned char *a, const short *b, int *c, int *via)
{
#pragma accel parallel
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            int best = 1000, middle = -1;
            for (int p = 0; p < k; p++)
                if (a[i * k + p] + b[p * n + j] < best)
                    best = a[i * k + p] + b[p * n + j], middle = p;
            c[i * n + j] = best;
            via[i * n + j] = middle;
        }
}

static void in_rows(int m, int n, int k, double **a, double **b, double **c)
{
#pragma accel parallel
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            c[i][j] = 0;
            for (int p = 0; p < k; p++)
                c[i][j] += a[i][p] * b[p][j];
        }
}

static void batched(int count, int n, int k, const float *a, const float *b, float *c)
{
#pragma accel parallel
    for (int each = 0; each < count; each++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) {
                float sum = 0;
                for (int p = 0; p < k; p++)
                    sum += a[(each * n + i) * k + p] * b[(each * k + p) * n + j];
                c[(each * n + i) * n + j] = sum;
            }
}

/* The second loop is shorter than a stage. */
static void twice(int m, int n, int k, int few, const int *a, const int *b, int *c)
{
#pragma accel parallel
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            int sum = 0;
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] ^ b[p * n + j];
            for (int p = 0; p < few; p++)
                sum = sum * 3 + a[i * few + p] * b[p * n + j];
            c[i * n + j] = sum;
        }
}

static double **rows_of(double *cells, int rows, int columns)
{
    double **table = malloc(rows * sizeof *table);
    for (int i = 0; i < rows; i++)
        table[i] = cells + i * columns;
    return table;
}

#ifndef M
enum { M = 71, N = 67, K = 37 };
#endif
_Static_assert(N <= M, "the batches take N rows of arrays that have M");

int main(void)
{
    float *af = NEW(float, M *K, 1), *bf = NEW(float, K *N, 2), *cf = NEW(float, M *N, 3);
    double *a = NEW(double, M *K, 4), *b = NEW(double, K *N, 5), *c = NEW(double, M *N, 6);
    int *ci = NEW(int, M *N, 7), *via = NEW(int, M *N, 8);
    plain(M, N, K, af, bf, cf);
    SHOW(cf, M * N);
    in_place(M, N, K, (void *)a, (void *)b, (void *)c);
    SHOW(c, M * N);
    by_columns(M, N, K, 1, a, b, c);
    SHOW(c, M * N);
    shortest(M, N, K, NEW(unsigned char, M *K, 9), NEW(short, K *N, 10), ci, via);
    SHOW(ci, M * N);
    SHOW(via, M * N);
    in_rows(M, N, K, rows_of(a, M, K), rows_of(b, K, N), rows_of(c, M, N));
    SHOW(c, M * N);
    batched(2, N / 2, K, af, bf, cf);
    SHOW(cf, M * N);
    twice(M, N, K, 3, NEW(int, M *K, 11), NEW(int, K *N, 12), ci);
    SHOW(ci, M * N);
}
