/* A pointer may lead to any of several arrays. */
/* { dg-do run } */
#include "../rows.h"

enum { N = 30, M = 8 };

static void sort_out(int n, double *low, double *high, const double *x)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        double *side = x[i] > 50 ? high : low;
        side[i] += (i % 3 ? x : side)[i];
    }
}

static void iterate(int n, double *result)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        double first[M], second[M], *now = first, *next = second;
        for (int k = 0; k < M; k++)
            now[k] = k + i;
        for (int step = 0; step < i % 5; step++) {
            for (int k = 0; k < M; k++)
                next[k] = now[k] + now[(k + 1) % M];
            double *swapped = now;
            now = next;
            next = swapped;
        }
        result[i] = now[3];
    }
}

static void differences(int n, double **from, double **to, const double *edge)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        const double *above = i > 0 ? from[i - 1] : edge;
        const double *below = i + 1 < n ? from[i + 1] : from[0];
        for (int j = 0; j < M; j++)
            to[i][j] = above[j] - below[j];
    }
}

int main(void)
{
    static double low[N], high[N], x[N];
    double **from = new_matrix(N, M), **to = new_matrix(N, M);
    FILL(x, 1);
    sort_out(N, low, high, x);
    iterate(N, x);
    differences(N, from, to, low);
    SHOW(high);
    SHOW(x);
    show_matrix(to, N, M);
}
