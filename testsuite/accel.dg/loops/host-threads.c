/* What is safe, but devices lack, runs on host threads. */
/* { dg-do run } */
/* { dg-runs-on host } */
/* { dg-stderr "runs on host threads: " device } */
#include "../show.h"

#include <math.h>
#include <stdlib.h>

enum { N = 40 };

struct link {
    int value;
    const struct link *next;
};

static int paths(int height, int width)
{
    if (height == 0 || width == 0)
        return 1;
    int first = paths(width - 1, height); /* { dg-warning "host threads: 'paths' is recursive" } */
    return first + paths(height - 1, width);
}

static long double cubed(long double x)
{
    return x * x * x;
}

static void compute(int n, const double *x, double *y, unsigned long *high)
{
    long total = 0;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        total += paths(i % 5, i % 7);
    printf("%ld\n", total);
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        long double wide = x[i]; /* { dg-warning "host threads: devices have no 'long double'" } */
        y[i] = wide > 50 ? (double)sqrtl(cubed(wide)) : 0;
    }
#pragma accel parallel
    for (int i = 0; i < n; i++)
        high[i] =
            (unsigned __int128)-i * -3UL >> 64; /* { dg-warning "host threads: .*'__int128'" } */
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        double *work = calloc(i + 1, sizeof *work); /* { dg-warning "host threads: .*'calloc'" } */
        if (!work)
            continue;
        for (int k = 0; k < i; k++)
            work[k + 1] = work[k] + x[k];
        y[i] += work[i];
        free(work);
    }
}

static void find_roots(const int *restrict parent, int *restrict root)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int node = i;
        while (parent[node] != node) /* { dg-warning {host threads: .*'in\(parent\[0:} } */
            node = parent[node];
        root[i] = node;
    }
}

static void sum_lists(const struct link *links)
{
    int total = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        for (const struct link *link = &links[i]; link; link = link->next)
            total += link->value; /* { dg-warning "host threads: there is no telling" } */
    printf("%d\n", total);
}

int main(void)
{
    static double x[N], y[N];
    static unsigned long high[N];
    static int parent[N], root[N];
    static struct link links[N];
    FILL(x, 1);
    for (int i = 0; i < N; i++) {
        parent[i] = i < 3 ? i : i / 2;
        links[i] = (struct link){i, i < 3 ? NULL : &links[i / 2]};
    }
    compute(N, x, y, high);
    find_roots(parent, root);
    sum_lists(links);
    SHOW(y);
    SHOW(high);
    SHOW(root);
}
