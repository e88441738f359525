/* Only the launch can tell that two pointers lead to the same bytes. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "'to' overlaps 'from'" } */
/* { dg-stderr "a part of 'a' that another uses" } */
/* { dg-stderr "'flat' overlaps 'from'" } */
/* { dg-stderr "a part of 'cells' that another uses" } */
/* { dg-stderr "a part of 'values' that another uses" } */
#include "../rows.h"

enum { N = 12, M = 5 };

struct cell {
    int values[2], count;
};

static void add_one(double **from, double **to)
{
#pragma accel parallel
    for (int i = 0; i < N - 1; i++)
        for (int j = 0; j < M; j++)
            to[i][j] = from[i][j] + 1;
}

static void step(double **a)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        for (int j = 0; j < M; j++)
            a[i][j] = a[i][j] * 2 + i;
}

static void take_first(double **from, double *flat)
{
#pragma accel parallel
    for (int i = 0; i < M; i++)
        flat[i] = from[i][0] + 1;
}

static void clear(struct cell *cells)
{
#pragma accel parallel independent
    for (int i = 0; i < 2; i++)
        for (int k = 0; k < cells[i].count; k++)
            ((int *)&cells[i])[k] = 0;
}

static void rescale(const int *starts, const int *ends, double *values)
{
#pragma accel parallel
    for (int i = 0; i < 3; i++)
        for (int k = starts[i]; k < ends[i]; k++)
            values[k] = values[k] * 2 + i;
}

int main(void)
{
    double **a = new_matrix(N, M);
    struct cell cells[3] = {{{1, 2}, 4}, {{3, 4}, 0}};
    add_one(a, a + 1);
    take_first(a, a[3]);
    a[2] = a[9];
    step(a);
    clear(cells);
    rescale((int[]){0, 4, 1}, (int[]){2, 5, 3}, a[0]);
    show_matrix(a, N, M);
    SHOW(cells);
}
