/* The loop changes its own subscripts through another pointer, so scanning them first tells
 * nothing. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "'slots' overlaps 'index'" } */
#include "../show.h"

static int a[100], table[1000], found[100];

__attribute__((noipa)) static void look_up(int *slots, const int *index, const int *x, int *y)
{
#pragma accel parallel
    for (int i = 0; i < 100; i++) {
        slots[i] = 9 * i;
        y[i] = x[index[i]];
    }
}

int main(void)
{
    FILL(table, 17);
    look_up(a, a, table, found);
    SHOW(found);
}
