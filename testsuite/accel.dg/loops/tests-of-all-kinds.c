/* Tests other than one counter against one integer. Each counter keeps its final value. */
/* { dg-do run } */
#include "../show.h"

#include <math.h>

static int a[64];

__attribute__((noipa)) static void visit(int n, int m, int step, size_t length)
{
    int i, j;
    size_t k;
#pragma accel parallel
    for (i = 0, j = n - 1; i < j; i++, j--) {
        int kept = a[i];
        a[i] = a[j];
        a[j] = kept;
    }
    printf("%d %d\n", i, j);
#pragma accel parallel
    for (i = 0, j = 3; i < n && j <= m && step; i++, j += 2)
        a[i] += j;
    printf("%d %d\n", i, j);
#pragma accel parallel
    for (k = 1; k * k <= length; k++)
        a[k] *= 3;
    printf("%zu\n", k);
#pragma accel parallel
    for (i = 30; i != 30 + 4 * step; i += step)
        a[i] -= i;
    printf("%d\n", i);
#pragma accel parallel
    for (i = -2; i < sqrt(m); i++)
        a[i + 2] ^= 5;
    printf("%d\n", i);
    SHOW(a);
}

int main(void)
{
    FILL(a, 1);
    visit(23, 16, 5, 49);
    visit(8, 50, -7, 48);
    visit(1, -1, 1, 0);
}
