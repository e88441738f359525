/* Products over a triangle go through local memory, wherever its corner lies. The arrays are no
   larger than the loops need. */
/* { dg-do run } */
/* { dg-launches 9 "barrier" } */
#include "matrices.h"

static void lower(int n, int k, const float *a, float *c)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++) {
            float sum = 0;
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] * a[j * k + p];
            c[i * n + j] = sum;
        }
}

static void mirrored(int n, int k, const double *a, double *c)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = i; j < n; j++) {
            double sum = 0;
            for (int p = 0; p < k; p++)
                sum += a[p * n + i] * a[p * n + j];
            c[i * n + j] = c[j * n + i] = sum;
        }
}

/* The last row is empty, and `a` lacks it; `b` lacks the first column. */
static void distances(long n, long k, const float *a, const float *b, float *c)
{
#pragma accel parallel
    for (long i = 0; i < n; i++)
        for (long j = i + 1; j < n; j++) {
            float sum = 0;
            for (long p = 0; p < k; p++) {
                float difference = a[i * k + p] - b[(j - 1) * k + p];
                sum += difference * difference;
            }
            c[i * n + j] = sum;
        }
}

static void update(int n, int k, double a[n][k], double c[n][n])
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++)
            c[i][j] *= 3;
        for (int p = 0; p < k; p++)
            for (int j = 0; j <= i; j++)
                c[i][j] += 2 * a[i][p] * a[j][p];
    }
}

/* With a negative `lead` the first rows are empty, and otherwise it is a trapezium. */
static void leading(int n, int k, int lead, const int *a, const int *b, int *c)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i + lead; j++) {
            int sum = c[i * 2 * n + j];
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] ^ b[p * 2 * n + j];
            c[i * 2 * n + j] = sum;
        }
}

static void backwards(int n, int k, const float *a, float *c)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = i; j >= 0; j--) {
            float sum = 0;
            for (int p = 0; p < k; p++)
                sum += a[p * n + i] * a[j * k + p];
            c[j * n + i] = sum;
        }
}

/* Outside the triangle, it would divide by 0 and load from beyond `weights`. */
static void partial(int n, int k, const int *a, const int *weights, int *c)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n - i; j++) {
            int sum = 0;
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] * a[j * k + p];
            c[i * n + j] = sum / (n - i - j) + weights[i + j];
        }
}

static void batched(int count, int n, int k, const float *a, float *c)
{
#pragma accel parallel
    for (int item = 0; item < count; item++)
        for (int i = 0; i < n; i++)
            for (int j = i; j < n; j++) {
                float sum = 0;
                for (int p = 0; p < k; p++)
                    sum += a[(item * n + i) * k + p] * a[(item * n + j) * k + p];
                c[(item * n + i) * n + j] = sum;
            }
}

/* Rows grow at their start. */
static void leftwards(int n, int k, const double *a, double *c)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = n - 1 - i; j < n; j++)
            for (int p = 0; p < k; p++)
                c[i * n + j] -= a[i * k + p] * a[p * n + j];
}

static void try_sizes(int n, int k)
{
    float *a = NEW(float, 3 * n * k, 1), *c = NEW(float, 3 * n * n, 2);
    double *wide_a = NEW(double, n *k, 3), *wide_c = NEW(double, n *n, 4);
    int *whole_a = NEW(int, 2 * n * k, 5), *whole_c = NEW(int, 2 * n * n, 6);
    lower(n, k, a, c);
    distances(n, k, NEW(float, (n - 1) * k, 7), NEW(float, (n - 1) * k, 8), c);
    SHOW(c, n * n);
    batched(3, n, k, a, c);
    backwards(n, k, a, c + n * n);
    SHOW(c, 3 * n * n);
    mirrored(n, k, wide_a, wide_c);
    update(n, k, (double(*)[k])wide_a, (double(*)[n])wide_c);
    leftwards(n, k, wide_a, wide_c);
    SHOW(wide_c, n * n);
    for (int lead = -9; lead < 30; lead += 19)
        leading(n, k, lead, whole_a, whole_a, whole_c);
    SHOW(whole_c, 2 * n * n);
    partial(n, k, whole_a, NEW(int, n, 9), whole_c);
    SHOW(whole_c, n * n);
}

int main(void)
{
    try_sizes(75, 19);
    try_sizes(43, 16);
}
