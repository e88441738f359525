/* Fusing would change this subscript, but the host's code has no instruction for that. */
/* { dg-do run } */
/* { dg-additional-options "-march=x86-64" } */
#include "../show.h"

enum { N = 4000 };
static int cells[N];

__attribute__((noipa)) static void mark(double start, double step, double interval)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        cells[i * (int)(start + step * interval)] += i;
}

int main(void)
{
    mark(-2, 10, 0.3);
    SHOW(cells);
}
