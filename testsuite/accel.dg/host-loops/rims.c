/* Host loops that set the rim of a grid move only the rim. */
/* { dg-do run } */
/* { dg-max-bytes 1300000 } */
#include "grid.h"

static void set_walls(int n, double grid[n][n], double value)
{
    for (int i = 0; i < n; i++)
        grid[i][0] = grid[i][n - 1] = value;
    for (int j = 0; j < n; j++)
        grid[0][j] = grid[n - 1][j] = -value;
}

static void wrap_around(double *cells, size_t n)
{
    for (size_t i = 1; i <= n - 2; i++) {
        cells[i * n] = cells[i * n + n - 2];
        cells[i * n + n - 1] = cells[i * n + 1];
    }
    for (size_t j = 0; j < n; j++)
        cells[j] = cells[(n - 2) * n + j];
}

static void set_rim_by_test(double *cells, int n)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (i == 0 || i == n - 1 || j == 0 || j == n - 1)
                cells[i * n + j] = i - j;
}

static void clamp_column(double *cells, int n)
{
    for (int i = 0; i < n; i++)
        if (cells[i * n + 7] > 9)
            cells[i * n + 7] = 9;
}

static void bump_pointers(double *cells, int n)
{
    for (double *p = cells + 3; p < cells + SIDE * SIDE; p += SIDE)
        *p += 1;
    const double *from = cells + n;
    while (n--)
        *cells++ = *from++;
}

static void set_faces(double (*block)[32][64], int depth)
{
    for (int k = 0; k < depth; k++) {
        for (int j = 0; j < 32; j++)
            block[k][j][63] = block[k][j][1];
        memcpy(block[k][0], block[k][30], sizeof block[k][0]);
    }
}

int main(void)
{
    double *cells = new_grid();
    BETWEEN(set_walls(SIDE, (double(*)[SIDE])cells, step));
    BETWEEN(wrap_around(cells, SIDE));
    BETWEEN(set_rim_by_test(cells, SIDE));
    BETWEEN(clamp_column(cells, SIDE));
    BETWEEN(bump_pointers(cells, SIDE));
    BETWEEN(set_faces((double(*)[32][64])cells, 8));
    show(cells);
}
