/* A pointer leads to the variable that the loop sums into. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "'total' overlaps 'step'" } */
#include "../show.h"

static unsigned total = 1;

__attribute__((noipa)) static void grow(const unsigned *step)
{
#pragma accel parallel
    for (unsigned i = 0; i < 20; i++)
        total += *step + i;
}

int main(void)
{
    grow(&total);
    printf("%u\n", total);
}
