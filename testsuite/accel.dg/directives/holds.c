/* Directives lose nothing that the loops around them have left on a device, and leave nothing stale
   there. */
/* { dg-do run } */
#include "step.h"

static void poke_directly(int *a)
{
    a[7] += 5;
}

static void (*volatile poke)(int *) = poke_directly;

int main(void)
{
    int *a = new_array(N), *b = new_array(N), *c = new_array(N);
    step_directly(a, a, N);
#pragma accel data in(a[:N])
    step_directly(b, a, N);
    show(a, N);

    step_directly(a, a, N);
#pragma accel data in(a[:N])
    {
        poke(c);
        show(a, N);
    }

    step_directly(a, a, N);
#pragma accel enter in(a[:N])
#pragma accel update device(a[:N], b[:N])
    step_directly(b, a, N);
#pragma accel update device(b[:N])
#pragma accel exit scratch(a[:N])
    show(a, N);
    show(b, N);

    /* No loop in the block reads what the host wrote, so it owes no update. */
#pragma accel data in(a[:N])
    {
        step_directly(b, a, N);
        poke(a);
        step_directly(c, a + 10, N - 10);
    }
    step_directly(b, a, N);
    show(b, N);
}
