/* Host loops through a table of rows move only what they reach of each. */
/* { dg-do run } */
/* { dg-max-bytes 1200000 } */
#include "grid.h"

static void set_walls(double **rows, int n, double value)
{
    for (int i = 0; i < n; i++) {
        rows[i][0] = value;
        rows[i][n - 1] = rows[i][n - 2];
    }
    for (int j = 0; j < n; j++)
        rows[0][j] = rows[1][j];
}

static void set_face(double ***planes, int depth, int height)
{
    for (int k = 0; k < depth; k++)
        for (int j = 0; j < height; j++)
            planes[k][j][9] += planes[k][j][10];
}

static void copy_columns(double *const *fields, int count, int height, int pitch)
{
    for (int field = 0; field < count; field++)
        for (int i = 0; i < height; i++)
            fields[field][i * pitch] = fields[field][i * pitch + 1];
}

int main(void)
{
    double *cells = new_grid(), **rows = malloc(SIDE * sizeof *rows), **planes[16];
    for (int i = 0; i < SIDE; i++)
        rows[i] = cells + i * SIDE;
    for (int k = 0; k < 16; k++)
        planes[k] = rows + 16 * k;
    BETWEEN(set_walls(rows, SIDE, step));
    BETWEEN(set_face(planes, 16, 16));
    double *fields[] = {rows[0], rows[80], rows[170]};
    BETWEEN(copy_columns(fields, 3, 70, SIDE));
    show(cells);
}
