/* Subscripts and bounds from memory need no clause: compressed rows, sentinels, a chain of two
   lookups, indexes inside structs, and a scatter. The arrays lie between unreadable pages. */
/* { dg-do run } */
#include "../show.h"

#include <sys/mman.h>

enum { N = 16384, BYTES = N * sizeof(int), FENCE = 65536 };

struct edge {
    int weight;
    unsigned to;
    long from;
};

static void *fenced(size_t bytes)
{
    char *pages = mmap(0, bytes + 2 * FENCE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(pages + FENCE, bytes, PROT_READ | PROT_WRITE);
    return pages + FENCE;
}

static void gather(int rows, const int *starts, const int *columns, const int *x, int *y)
{
#pragma accel parallel
    for (int row = 0; row < rows; row++)
        for (int k = starts[row]; k < starts[row + 1]; k++)
            if (columns[k] >= 0)
                y[row] += x[columns[k]];
}

static void follow(int n, const struct edge *edges, const int *order, const int *x, int *y)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        y[order[i]] = edges[i].weight * x[order[edges[i].to]] - x[i > 0 ? edges[i - 1].from : 0];
}

int main(void)
{
    int *starts = fenced(BYTES), *columns = fenced(BYTES), *order = fenced(BYTES);
    int *x = fenced(BYTES), *y = fenced(BYTES);
    struct edge *edges = fenced(N * sizeof *edges);
    for (int i = 0; i < N; i++) {
        starts[i] = i < 4096 ? 4 * i - i % 3 * (i > 0) : N;
        columns[i] = i % 11 ? i * 77 % N : -1;
        order[i] = i * 5 % N;
        x[i] = i % 97;
        edges[i] = (struct edge){i % 2 ? 2000000 : -2000000, i * 31U % N, N - 1 - i};
    }
    gather(4096, starts, columns, x, y);
    gather(0, NULL, NULL, NULL, NULL);
    show("y", y, BYTES);
    follow(N, edges, order, x, y);
    show("y", y, BYTES);
}
