/* What devices lack does not hide a dependence from host threads. */
#include <stdlib.h>

static int calls;

static int counted(int depth)
{
    if (depth % 7 == 0)
        return 0;
    int deeper = counted(depth + 1); /* { dg-warning "sequentially: 'counted' is recursive" } */
    return deeper + calls++;
}

static void mark(int *marks, int place, int depth)
{
    marks[place] = marks[place] * 2 + depth;
    if (depth > 0)
        mark(marks, place + 1, depth - 1); /* { dg-warning "sequentially: 'mark' is recursive" } */
}

void recurse(int n, int *a)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) /* { dg-message {nor can host threads run it: [a-z ]*'calls'} } */
        a[i] = counted(i);
#pragma accel parallel
    for (int i = 0; i < n; i++) /* { dg-message {nor can host threads run it: [a-z ]*'a'} } */
        mark(a, i, 3);
}

void widen(int n, long double *a)
{
#pragma accel parallel
    for (int i = 1; i < n; i++) /* { dg-message "nor can host threads run it: iterations depend" } */
        a[i] += a[i - 1]; /* { dg-warning "sequentially: devices have no 'long double'" } */
}

void climb(int n, const int *parent, int *root)
{
#pragma accel parallel /* { dg-message "marked here" } */
    for (int i = 0; i < n; i++) {
        int node = i;
        while (parent[node] != node) /* { dg-warning "sequentially: .* overlaps 'root'" } */
            node = parent[node];
        root[i] = node;
    }
}
