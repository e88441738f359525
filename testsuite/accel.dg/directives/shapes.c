/* Ranges of two dimensions, in one array and in rows of their own. Each matrix crosses twice, and
   each update moves only its column. */
/* { dg-do run } */
/* { dg-max-bytes 54400 } */
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 8, COLUMNS = 200 };

static void advance_array(double m[ROWS][COLUMNS])
{
#pragma accel parallel
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            m[i][j] += i + j;
}

static void advance_rows(double **m)
{
#pragma accel parallel
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            m[i][j] += i + j;
}

static void (*volatile step_array)(double[ROWS][COLUMNS]) = advance_array;
static void (*volatile step_rows)(double **) = advance_rows;

int main(void)
{
    static double array[ROWS][COLUMNS];
    double **rows = malloc(ROWS * sizeof *rows);
    for (int i = 0; i < ROWS; i++)
        rows[(i + 3) % ROWS] = calloc(COLUMNS + 4 * (i > 4), sizeof **rows);
#pragma accel data inout(array, rows [0:ROWS] [0:COLUMNS])
    for (int t = 0; t < 5; t++) {
        step_array(array);
        step_rows(rows);
#pragma accel update host(array [1:ROWS - 1] [0:1], rows [1:ROWS - 1] [0:1])
        for (int i = 1; i < ROWS; i++) {
            array[i][9] = rows[i][0] * 2;
            rows[i][9] = array[i][0] * 3;
        }
#pragma accel update device(array [1:][9], rows [1:ROWS - 1] [9:1])
    }
    double check = 0;
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            check += (array[i][j] + 2 * rows[i][j]) * (j % 7 + i);
    printf("%.0f %.0f %.0f\n", check, array[3][9], rows[3][9]);
}
