#include "testsuite/bench/relatives/loops.h"

#include <math.h>

#define LOOP(name, type)                                                                           \
    static void name##_typed(int rows, int n, const type *a, const type *b, type *c);              \
    static void name(int rows, int n, const void *a, const void *b, void *c)                       \
    {                                                                                              \
        name##_typed(rows, n, a, b, c);                                                            \
    }                                                                                              \
    static void name##_typed(int rows, int n, const type *a,                                       \
                             const type *b __attribute__((unused)), type *c)

LOOP(ijk, float)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

LOOP(ikj, float)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}

LOOP(kij, float)
{
#pragma accel parallel
    for (int k = 0; k < n; k++)
        for (int i = 0; i < rows; i++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += a[k * n + i] * b[k * n + j];
}

LOOP(scaled, double)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < n; j++)
            c[i * n + j] *= 0.5;
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++)
                c[i * n + j] += 2 * a[i * n + k] * b[k * n + j];
    }
}

LOOP(by_transpose, double)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[j * n + k];
            c[i * n + j] = sum;
        }
}

LOOP(min_plus, float)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < n; j++) {
            float least = INFINITY;
            for (int k = 0; k < n; k++)
                least = fminf(least, a[i * n + k] + b[k * n + j]);
            c[i * n + j] = least;
        }
}

LOOP(lower, float)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j <= i; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * a[j * n + k];
            c[i * n + j] = sum;
        }
}

LOOP(upper, double)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = i; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[k * n + i] * b[k * n + j];
}

LOOP(row_sums, double)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < n; j++)
            c[i] += a[i * n + j];
}

LOOP(by_columns, double)
{
#pragma accel parallel
    for (int j = 0; j < rows; j++) {
        double sum = 0;
        for (int i = 0; i < n; i++)
            sum += a[i * n + j] * b[i];
        c[j] = sum;
    }
}

LOOP(scattered, double)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < rows; j++)
            c[j] += a[i * n + j] * b[i];
}

LOOP(row_maxima, float)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        float most = 0;
        for (int j = 0; j < n; j++)
            most = most > a[i * n + j] ? most : a[i * n + j];
        c[i] = most;
    }
}

LOOP(softmax, float)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        float most = a[i * n], sum = 0;
        for (int j = 1; j < n; j++)
            if (a[i * n + j] > most)
                most = a[i * n + j];
        for (int j = 0; j < n; j++)
            sum += c[i * n + j] = expf(a[i * n + j] - most);
        for (int j = 0; j < n; j++)
            c[i * n + j] /= sum;
    }
}

LOOP(centred, double)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++)
            sum += a[i * n + j];
        for (int j = 0; j < n; j++)
            c[i * n + j] = a[i * n + j] - sum / n;
    }
}

LOOP(axpy, float)
{
#pragma accel parallel
    for (int i = 0; i < rows * n; i++)
        c[i] += 2 * a[i];
}

LOOP(invert, unsigned char)
{
#pragma accel parallel
    for (int i = 0; i < rows * n; i++)
        c[i] = (unsigned char)(255 - a[i]);
}

LOOP(transpose, float)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < n; j++)
            c[i * n + j] = a[j * n + i];
}

LOOP(nine_points, float)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int y = 0; y < 3; y++)
                for (int x = 0; x < 3; x++)
                    sum += a[(i + y) * n + j + x];
            c[i * n + j] = sum;
        }
}

const struct relative relatives[] = {
    {"`sgemm` at 4095", ijk, FLOATS, 4095, 4095, .product_share = 1},
    {"`sgemm` at 3001", ijk, FLOATS, 3001, 3001, .product_share = 1},
    {"`sgemm` as i-k-j", ikj, FLOATS, 4096, 4096, .product_share = 1},
    {"`sgemm` as k-i-j, with A transposed", kij, FLOATS, 4096, 4096, .product_share = 1},
    {"`sgemm` with min and plus", min_plus, FLOATS, 4096, 4096, .product_share = 1},
    {"`dgemm` as i-k-j, after scaling C", scaled, DOUBLES, 4096, 4096, .product_share = 1},
    {"`dgemm` at 4095, with B transposed", by_transpose, DOUBLES, 4095, 4095, .product_share = 1},
    {"`dgemm` at 3001, with B transposed", by_transpose, DOUBLES, 3001, 3001, .product_share = 1},
    {"The lower triangle of an `sgemm`", lower, FLOATS, 4096, 4096, .product_share = 0.5},
    {"The upper triangle of a `dgemm`", upper, DOUBLES, 4096, 4096, .product_share = 0.5},
    {"`gemv` transposed", by_columns, DOUBLES, 11001, 11001, .passes = 1},
    {"The same with its sum outermost", scattered, DOUBLES, 11001, 11001, .passes = 1},
    {"Sums of 4 rows", row_sums, DOUBLES, 4, 1 << 25, .passes = 1},
    {"Maxima of rows, by `?:`", row_maxima, FLOATS, 16383, 16383, .passes = 1},
    {"Softmax of rows", softmax, FLOATS, 65536, 2048, .passes = 2},
    {"Centring 8 rows", centred, DOUBLES, 8, 1 << 24, .passes = 3},
    {"`saxpy`", axpy, FLOATS, 16384, 16384, .passes = 3},
    {"`saxpy` of odd length", axpy, FLOATS, 16383, 16383, .passes = 3},
    {"Inverting bytes", invert, BYTES, 32768, 32768, .passes = 2},
    {"`transpose` at 8191", transpose, FLOATS, 8191, 8191, .passes = 2},
    {"A 3×3 stencil of floats", nine_points, FLOATS, 8191, 8191, .passes = 2},
};

const int relative_count = sizeof relatives / sizeof *relatives;
