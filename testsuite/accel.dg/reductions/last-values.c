/* Variables keep what the last iteration to assign them gave them, or their old value. */
/* { dg-do run } */
#include "../show.h"

static int a[37 * 29], global_last = -1;

static void scan(int rows, int columns, int wanted)
{
    int where = -1, found = 0, row_mark = -1, j = -1;
    const int *element = a;
    double half = -1;
#pragma accel parallel
    for (int i = 0; i < rows; i++) {
        row_mark = i * 3;
        for (j = 0; j < columns; j++) {
            global_last = i + j;
            if (a[i * columns + j] == wanted) {
                where = i * 100 + j;
                half = where / 2.0;
                element = &a[i * columns + j];
                found = 1;
            }
        }
    }
    printf("%d %d %d %d %d %g %d\n", where, found, row_mark, j, global_last, half,
           (int)(element - a));
}

int main(void)
{
    FILL(a, 9);
    scan(37, 29, 17);
    scan(37, 29, 999);
    scan(5, 0, 17);
    scan(0, 5, 17);
}
