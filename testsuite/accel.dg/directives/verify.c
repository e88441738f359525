/* ACCEL_VERIFY finds a write that lacks its update, and accepts all other changes. */
/* { dg-do run } */
/* { dg-env "ACCEL_VERIFY=1" } */
/* { dg-stderr "step.h:9: loop 'step' may read 'm.1..17.', which the host has changed" } */
#include "step.h"

int main(void)
{
    static int m[2][N];
    int *a = new_array(N), *b = new_array(N);
#pragma accel data inout(a[:N]) out(b[:N])
    {
        step(a, a, N);
        b[3] = 1;
        step(b, a, N);
#pragma accel update host(b[:N])
        b[5]++;
#pragma accel update device(b[5])
        a[N - 1] = 0;
        step(b, b, N);
        step(a, a, N - 1);
    }
    a[2]++;
#pragma accel data in(a[:N])inout(m)
    {
        step(m[1], a, N);
#pragma accel update host(m)
        m[1][17] = 4;
        step(m[0], m[1], N);
    }
    show(m[0], N);
}
