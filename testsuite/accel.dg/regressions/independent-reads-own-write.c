/* One iteration reads back, by a constant subscript, the element that it has just written. */
/* { dg-do run } */
#include "../show.h"

static int a[100], b[100];

static void overwrite(int *values, int *seen, int n)
{
#pragma accel parallel independent
    for (int i = 0; i < n; i++) {
        values[i] = 500;
        if (i == 3)
            seen[i] = values[3];
    }
}

int main(void)
{
    FILL(a, 1);
    overwrite(a, b, COUNT(a));
    SHOW(a);
    SHOW(b);
}
