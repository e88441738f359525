/* Unsigned arithmetic in a subscript really wraps around. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "may wrap around" } */
#include "../show.h"

static int a[64];

__attribute__((noipa)) static void place(int *values, unsigned scale)
{
#pragma accel parallel
    for (unsigned i = 0; i < 8; i++)
        values[i * 2 * scale] += (int)i;
}

int main(void)
{
    place(a, 0x80000001U);
    SHOW(a);
}
