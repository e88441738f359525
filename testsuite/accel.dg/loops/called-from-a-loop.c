/* A marked loop calls a function that holds another, which also runs by itself. */
/* { dg-do run } */
#include "../show.h"

static int a[30 * 40];

static void add_row(int *row, int n, int amount)
{
#pragma accel parallel
    for (int j = 0; j < n; j++)
        row[j] += amount + j;
}

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < 30; i++)
        add_row(a + i * 40, 40, i);
    add_row(a, COUNT(a), 9);
    SHOW(a);
}
