/* A hold goes on through public functions, which the dynamic linker could have replaced. */
/* { dg-do run } */
/* { dg-additional-options "-fPIC" } */
/* { dg-max-bytes 33000 } */
#include "steps.h"

void step(unsigned *a)
{
    advance(a, a, N);
}

void disturb(unsigned *a, int where)
{
    a[where] += a[where + 1];
}

int next(int where)
{
    return where + 100;
}

int main(void)
{
    unsigned *a = new_array();
    for (int where = 0; where < 800; where = next(where)) {
        step(a);
        disturb(a, where);
    }
    print_hash("a", a, N);
    free(a);
}
