/* The loop overwrites its own bound through a pointer, which only the launch can see. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "'values' overlaps 'limit'" } */
#include "../show.h"

static int a[100];

__attribute__((noipa)) static void clear(int *values, const int *limit)
{
#pragma accel parallel
    for (int i = 0; i < *limit; i++)
        values[i] = 7;
}

int main(void)
{
    a[50] = 100;
    clear(a, &a[50]);
    SHOW(a);
}
