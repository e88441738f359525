/* A survey must not believe a guard that reads what its iteration has just written, and must cope
   with any arithmetic in one. */
/* { dg-do run } */
#include "../rows.h"

#include <complex.h>

enum { HEIGHT = 20, WIDTH = 3000 };

static void mark(int n, double **flags, double **marks)
{
#pragma accel parallel in(flags [0:n] [0:WIDTH])
    for (int i = 0; i < n; i++) {
        flags[i][0] = -1;
        if (flags[i][0] < 0 && cabs(cpow(flags[i][1] + 2 * I, flags[i][2] + 1)) > 1)
            marks[i][WIDTH / 2] = i;
    }
}

int main(void)
{
    double **flags = new_matrix(HEIGHT, WIDTH), **marks = new_matrix(HEIGHT, WIDTH);
    mark(HEIGHT, flags, marks);
    show_matrix(marks, HEIGHT, WIDTH);
}
