/* A narrow counter wraps around before it reaches its bound. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "a counter wraps around" } */
#include "../show.h"

static int a[256];

__attribute__((noipa)) static void visit(unsigned char limit)
{
#pragma accel parallel
    for (unsigned char c = 0; c < limit; c += 100)
        a[c] += c;
}

int main(void)
{
    visit(250);
    SHOW(a);
}
