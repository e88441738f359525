/* A write that may not happen costs no further upload of a kept range, and changes no other byte.
 */
/* { dg-do run } */
/* { dg-max-bytes 8000 } */
#include "step.h"

static void clip_directly(int *a, int most)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        if (a[i] > most)
            a[i] = most;
}

static void (*volatile clip)(int *, int) = clip_directly;

int main(void)
{
    int *a = new_array(2 * N), *b = a + N;
#pragma accel data inout(a[:N]) scratch(b[:N])
    {
        step(b, a, N);
        clip(a, 12);
        clip(b, 500);
        clip(a, 9);
        a[0] = 77;
    }
    show(a, N);
}
