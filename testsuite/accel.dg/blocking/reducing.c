/* A nest with reductions is blocked too, and the iterations that tiles share count once. */
/* { dg-do run } */
/* { dg-launches 5 "umin" } */
#include "matrices.h"

enum { SIDE = 301, CELLS = SIDE * SIDE };

static double product_norm(int n, const double *a, const double *b)
{
    double norm = 0;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < 20; k++)
                sum += a[i * n + k] * b[k * n + j];
            norm += sum * sum;
        }
    return norm;
}

static double multiply_and_dot(int n, const double *a, const double *p, double *q)
{
    double dot = 0;
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++)
            sum += a[i * n + j] * p[j];
        q[i] = sum;
        dot += sum * p[i];
    }
    return dot;
}

static float sweep(int n, const float *in, float *out, int *count)
{
    float most = 0;
    int changed = 0;
#pragma accel parallel
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++) {
            float sum = 0;
            for (int y = -1; y <= 1; y++)
                sum += in[(i + y) * n + j - 1] + in[(i + y) * n + j + 1];
            float change = sum - out[i * n + j] + (float)(i % 7);
            out[i * n + j] = sum;
            changed += change > 9;
            if (change > most)
                most = change;
        }
    *count = changed;
    return most;
}

static long asymmetry(int n, const int *a)
{
    long sum = 0;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            sum += (a[i * n + j] - a[j * n + i]) * i;
    return sum;
}

/* Each passes through the inner loop, and the first zero and the last odd value must win. */
static void statistics(int rows, const int *starts, const float *values)
{
    float least = 9, last_odd = 0, sum = 0;
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int k = starts[i]; k < starts[i + 1]; k++) {
            float x = values[k] == 0 && k > 900 ? -0.0F : values[k];
            sum += x;
            if (x < least)
                least = x;
            if ((int)x & 1)
                last_odd = x + (float)k;
        }
    printf("%d %d %d\n", 1 / least > 0, (int)last_odd, (int)sum);
}

int main(void)
{
    int *starts = NEW(int, SIDE + 1, 8);
    for (int i = 0; i < SIDE; i++)
        starts[i + 1] = starts[i] + i % 9 * 31;
    statistics(SIDE, starts, NEW(float, CELLS, 9));
    double *a = NEW(double, CELLS, 1), *q = NEW(double, SIDE, 2);
    printf("%ld\n", (long)product_norm(SIDE / 3, a, NEW(double, CELLS, 3)));
    printf("%ld\n", (long)multiply_and_dot(SIDE, a, NEW(double, SIDE, 4), q));
    SHOW(q, SIDE);
    float *out = NEW(float, CELLS, 5);
    int count;
    printf("%d\n", (int)sweep(SIDE, NEW(float, CELLS, 6), out, &count));
    printf("%d\n", count);
    SHOW(out, CELLS);
    printf("%ld\n", asymmetry(SIDE, NEW(int, CELLS, 7)));
}
