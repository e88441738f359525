/* Arguments that overlap stay parallel while each iteration keeps to its own elements. */
/* { dg-do run } */
#include "../show.h"

static int a[1000];

__attribute__((noipa)) static void add(int *to, const int *from, int n, int step)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        to[i * step] += from[i * step] * 3;
}

int main(void)
{
    FILL(a, 16);
    add(a, a, 1000, 1);
    add(a, a + 1, 500, 2);
    add(a + 999, a + 499, 500, -1);
    SHOW(a);
}
