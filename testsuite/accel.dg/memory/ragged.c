/* Pointers and lengths in arrays of structs. Some pointers are null, and rows end side by side. */
/* { dg-do run } */
#include "../show.h"

enum { N = 40, ROOM = 6 };

struct node {
    int degree;
    int *neighbours;
    double *weights;
    double sum;
};

struct cell {
    int count;
    float values[ROOM];
};

static void spread(int n, struct node *nodes, const double *x)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int k = 0; k < nodes[i].degree; k++)
            sum += nodes[i].weights[k]++ * x[nodes[i].neighbours[k]];
        nodes[i].sum = sum;
    }
}

static void advance(int n, struct cell **cells)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        struct cell *cell = cells[i];
        for (int k = 0; cell && k < ROOM; k++)
            cell->values[k] += (float)cell->count;
    }
}

static void double_used(int n, struct cell *cells)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int k = 0; k < cells[i].count; k++)
            cells[i].values[k] *= 2;
}

static void follow_in_place(int n, int *state, const int *successor)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        state[i] = successor[state[i]];
}

static void normalise(int n, const int *starts, double *values)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int k = starts[i]; k < starts[i + 1]; k++)
            sum += values[k];
        for (int k = starts[i]; k < starts[i + 1]; k++)
            values[k] /= sum;
    }
}

int main(void)
{
    static struct node nodes[N];
    static struct cell cells[N], *listed[N];
    static double x[102], weights[N * ROOM];
    static int neighbours[N * ROOM], successor[102];
    FILL(x, 1);
    FILL(weights, 2);
    FILL(neighbours, 3);
    FILL(successor, 4);
    for (int i = 0, used = 0; i < N; used += nodes[i++].degree) {
        if (i % ROOM)
            nodes[i] = (struct node){i % ROOM, &neighbours[used], &weights[used]};
        cells[i].count = i % (ROOM + 1);
        listed[i] = i % 4 ? &cells[i * 7 % N] : NULL;
    }
    spread(N, nodes, x);
    advance(N, listed);
    double_used(N, cells);
    normalise(4, (int[]){3, 9, 9, 10, 50}, weights);
    follow_in_place(N, neighbours, successor);
    for (int i = 0; i < N; i++)
        printf("%g\n", nodes[i].sum);
    SHOW(weights);
    SHOW(cells);
    SHOW(neighbours);
}
