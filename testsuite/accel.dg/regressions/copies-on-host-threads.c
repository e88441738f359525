/* Statements that reach a thread's own copy of an array in less direct ways. */
/* { dg-do run } */
/* { dg-env "OMP_NUM_THREADS=7" } */
#include "../show.h"

#include <string.h>

enum { N = 50, M = 12 };

struct vector {
    double x, y, z;
};

static int keys[N + M], results[N], one[2 * M], other[2 * M];
static struct vector forces[M];

static void chosen(int *heap, int m)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int small[M / 2];
        int *row = m > COUNT(small) ? heap : small;
        for (int k = 0; k < m; k++)
            row[k] = keys[i + k];
        results[i] = row[0] - row[m - 1];
    }
}

static int least(int x, int y)
{
    return x < y ? x : y;
}

static void swapped(int *first, int *second, int m)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int *above = first, *row = second;
        for (int k = 0; k <= m; k++)
            above[k] = k;
        for (int r = 1; r <= m; r++) {
            row[0] = r;
            for (int k = 1; k <= m; k++)
                row[k] =
                    least(above[k - 1] + (keys[i + r] != keys[k]), 1 + least(above[k], row[k - 1]));
            int *spare = above;
            above = row;
            row = spare;
        }
        results[i] = above[m];
    }
}

static void through_the_library(int *work, int m)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        for (int k = 0; k < m; k++)
            work[k] = keys[i + k];
        const int *twin = memcpy(work + m, work, m * sizeof *work);
        results[i] = twin[1] + (int)(twin - work) + !memcmp(work, keys, m * sizeof *work);
    }
}

static struct vector sum(struct vector a, struct vector b)
{
    return (struct vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static void by_value(struct vector *totals)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        struct vector push = {i, 1, -i};
        totals[keys[i] % M] = sum(totals[keys[i] % M], push);
    }
}

static void selection_sort(int *work, int m)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        for (int k = 0; k < m; k++)
            work[k] = keys[i + k];
        for (int j = 0; j < m - 1; j++) {
            int best = j;
            for (int k = j + 1; k < m; k++)
                if (work[k] < work[best])
                    best = k;
            int spare = work[j];
            work[j] = work[best];
            work[best] = spare;
        }
        results[i] = work[m / 2];
    }
}

static void show_all(void)
{
    SHOW(results);
    SHOW(one);
    SHOW(other);
}

int main(void)
{
    volatile int m = M;
    FILL(keys, 1);
    chosen(one, m);
    show_all();
    swapped(one, other, m);
    show_all();
    through_the_library(one, m);
    show_all();
    selection_sort(one, m);
    show_all();
    by_value(forces);
    SHOW(forces);
    return 0;
}
