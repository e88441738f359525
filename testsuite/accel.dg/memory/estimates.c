/* Subscripts that come from real numbers, and index arrays that hold sentinels. All arrays are
   parts of one block, so an estimate that is too large would run into the next. */
/* { dg-do run } */
#include "../show.h"

#include <limits.h>
#include <math.h>

enum { N = 50 };

static void look_up(int n, double step, const double *x, const double *table, double *y)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        double place = (x[i] - 1) / step;
        int k = (int)floor(place);
        y[i] = table[k] + (place - k) * (table[k + 1] - table[k]);
    }
#pragma accel parallel
    for (int i = 0; i < n; i++)
        y[i] += table[(int)(i * 0.75 + 0.5)] + table[(int)fmin(fmax(y[i] * y[i], 0), n - 1)];
}

static void count(int n, const float *x, float low, float high, double *bins)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (x[i] >= low && x[i] < high)
            bins[(int)((x[i] - low) * 0.5f)] += 1;
}

static void gather(int n, const int *index, const float *weight, const double *x, double *y)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (index[i] != INT_MAX && index[i] != -7)
            y[i] += x[index[i]];
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (weight[i] > 0)
            y[i] += x[index[i]];
}

static void hash(int n, const int *key, const double *table, double *y)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        y[i] += table[key[i] % n];
}

int main(void)
{
    static double block[4 * N];
    static float weight[N];
    static int index[N], key[N];
    FILL(block, 1);
    FILL(weight, 2);
    FILL(key, 3);
    for (int i = 0; i < N; i++) {
        index[i] = i % 5 == 1 ? INT_MAX : i % 5 == 3 ? -7 : key[i] % N;
        weight[i] = i % 5 == 1 ? NAN : i % 5 == 3 ? -1e30f : weight[i];
    }
    double *x = block, *table = x + N, *y = table + N, *bins = y + N;
    look_up(N, 4, x, table, y);
    count(N, weight, 10, 90, bins);
    gather(N, index, weight, table, y);
    hash(N, key, bins, y);
    SHOW(block);
}
