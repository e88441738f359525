/* One iteration reads back what it has just written, through another pointer. */
/* { dg-do run } */
/* { dg-runs-on device seq } */
/* { dg-stderr "'values' overlaps 'view'" } */
#include "../show.h"

static int a[100], b[100], c[100];

static void overwrite(int *values, const int *view, int *seen, int n)
{
#pragma accel parallel independent
    for (int i = 0; i < n; i++) {
        values[i] = 500;
        if (i == 3)
            seen[i] = view[3];
    }
}

int main(void)
{
    FILL(c, 1);
    overwrite(a, c, b, COUNT(a));
    SHOW(b);
    overwrite(c, c, b, COUNT(c));
    SHOW(b);
}
