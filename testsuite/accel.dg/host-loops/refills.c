/* A host loop that overwrites a grid does not fetch it: 1 + 4 * 3 copies go, and 1 returns. */
/* { dg-do run } */
/* { dg-max-bytes 7400000 } */
#include "grid.h"

static void fill_rows(double **rows, int n, int seed)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            rows[i][j] = (i + j + seed) % 5;
}

static void add_up(double *cells, int count, int terms)
{
    for (int i = 0; i < count; i++) {
        cells[i] = 0;
        for (int k = 0; k < terms; k++)
            cells[i] += i % (k + 2);
    }
}

static void draw_disc(double *cells, int n, int radius)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (i * i + j * j < radius * radius)
                cells[i * n + j] = rand() % 8;
            else
                cells[i * n + j] = 0;
}

struct pair {
    double x, y;
};

static void fill_pairs(struct pair *pairs, unsigned count, unsigned state)
{
    for (struct pair *pair = pairs; pair != pairs + count; pair++) {
        state = state * 1664525 + 1013904223;
        *pair = (struct pair){state >> 28, state >> 24 & 15};
    }
}

int main(void)
{
    double *cells = new_grid(), *rows[SIDE];
    for (int i = 0; i < SIDE; i++)
        rows[i] = cells + i * SIDE;
    BETWEEN(fill_rows(rows, SIDE, step));
    BETWEEN(draw_disc(cells, SIDE, 50 + step));
    BETWEEN(fill_pairs((struct pair *)cells, CELLS / 2, step));
    BETWEEN(add_up(cells, CELLS, step));
    show(cells);
}
