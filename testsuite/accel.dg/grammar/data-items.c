/* All that a data clause can name compiles with no warning, even in C89, with packed structures
   and under default(none). */
/* { dg-additional-options "-std=gnu89 -Wall -Wextra -fopenmp" } */
#pragma pack(1)
struct grid {
    char flag;
    int count;
    double cells[8][8];
    double *values, **rows;
};

int items(int n, struct grid *grid, double matrix[n][n], float ***cube)
{
    struct grid copy;
    double varying[n][2], scalar = 0;
    int i;
#pragma accel enter in(copy, scalar, varying, matrix[:n], grid[0], cube[:n][1:2][:n])
#pragma accel update host(scalar, grid->count, grid->cells[2][1:3], (*grid)) device(grid->rows[1][:n])
#pragma accel data inout(grid->rows[:n][:n], grid->values[:n]) scratch(matrix[1:2][:])
    for (i = 0; i < n; i++)
        if (grid->values[i] < 0)
            return i;
#pragma omp parallel default(none) shared(n, cube)
#pragma accel graph in(cube[0][0][:n])
    {
#pragma accel task
#pragma accel update host(cube[0][0][:n])
#pragma accel task
#pragma accel data in(cube[:n])
#pragma accel atomic
        n++;
    }
#pragma accel data out(varying)
    return 0;
}
