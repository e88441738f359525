/* memcpy, memset and memmove on shared arrays, with sizes that only the launch knows. */
/* { dg-do run } */
#include "../show.h"

#include <string.h>

enum { ROWS = 9, WIDTH = 13 };

static double from[ROWS * WIDTH], to[ROWS * WIDTH], cleared[ROWS][WIDTH];
static int shifted[ROWS][WIDTH];
static short ragged[ROWS * WIDTH];

static void copy_rows(int rows, int n, double *b, const double *a)
{
#pragma accel parallel name(rows)
    for (int i = 0; i < rows; i++) {
        memcpy(&b[i * n], &a[(rows - 1 - i) * n], n * sizeof *a);
        memset(cleared[i], 0, i * sizeof(double));
    }
}

static void copy_bytes(int rows, size_t n, size_t bytes, short *b, const double *a)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        memcpy(b + i * n, a + i, bytes);
}

static void shift_rows(int n, int source, int target)
{
#pragma accel parallel
    for (int i = 0; i < ROWS; i++)
        memmove(&shifted[i][target], &shifted[i][source], n * sizeof(int));
}

int main(void)
{
    FILL(from, 1);
    for (int i = 0; i < ROWS; i++) {
        FILL(cleared[i], i);
        FILL(shifted[i], i);
    }
    copy_rows(ROWS, WIDTH, to, from);
    copy_bytes(ROWS, WIDTH, 15, ragged, from);
    shift_rows(9, 1, 3);
    shift_rows(10, 2, 0);
    SHOW(to);
    SHOW(cleared);
    SHOW(ragged);
    SHOW(shifted);
}

/* { dg-final { scan-dump-not "rows.air" {(load|store) .* #[124]\M} } } */
