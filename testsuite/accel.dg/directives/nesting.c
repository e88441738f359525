/* Bytes are copied at their first entry and their last exit, however ranges overlap. */
/* { dg-do run } */
/* { dg-max-bytes 28000 } */
#include "step.h"

static void descend(int *a, int depth)
{
#pragma accel data inout(a [depth:N - 2 * depth])
    {
        step(a, a, N);
        if (depth < 9)
            descend(a, depth + 1);
    }
}

static void transform(int *to, const int *from)
{
#pragma accel data out(to[:N]) in(from[:N])
    for (int i = 0; i < 3; i++)
        step(to, from, N);
}

int main(void)
{
    int *a = new_array(N), *work = new_array(N), *b = new_array(N);
#pragma accel enter in(a [0:600])
#pragma accel enter in(a [400:600])
    descend(a, 0);
#pragma accel exit out(a [0:600])
    show(a, 400);
    step(a + 400, a + 400, 600);
#pragma accel exit out(a [400:600])
    show(a, N);

    /* One array under two clauses. */
    transform(a, a);
    show(a, N);

#pragma accel data in(a[:N])scratch(work[:N]) out(b[:N])
    for (int i = 0; i < 3; i++) {
        step(work, a, N);
        step(b, work, N);
    }
    show(b, N);

    /* Nothing uses these, so nothing moves. */
#pragma accel data inout(a[:N]) out(work[:N])
    a[0]++;
    step(b, a, N / 2);
    show(b, N);
}
