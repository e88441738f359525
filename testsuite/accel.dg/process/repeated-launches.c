/* A launch on host threads that keeps coming is repeated without its checks, until anything
   changes. A profile would prevent that. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp -frounding-math" } */
/* { dg-env "ACCEL_DEVICE=host" } */
/* { dg-env "ACCEL_PROFILE=" } */
/* { dg-runs-on any } */
/* { dg-stderr "'out' overlaps 'in'" none } */
/* { dg-stderr "a rounding mode other than to nearest is in effect" none } */
/* { dg-skip-oclgrind "it uses no device" } */
#include "../show.h"

#include <fenv.h>
#include <omp.h>

enum { N = 400, OFTEN = 1200 };
static unsigned a[N + 1], b[N + 1];
static float thirds[N];

/* Returns where the counter ends. */
__attribute__((noipa)) static int mix(int count, unsigned *out, const unsigned *in, unsigned term)
{
    int i;
#pragma accel parallel
    for (i = 0; i < count; i += 3)
        out[i] = 5 * out[i] + in[i] + term;
    return i;
}

__attribute__((noipa)) static void divide(void)
{
#pragma accel parallel
    for (int i = 0; i < N; i++)
        thirds[i] = (float)i / 3;
}

/* The bound is not among the slots. */
__attribute__((noipa)) static void count_up(const int *bound)
{
#pragma accel parallel
    for (int i = 0; i < bound[1]; i++)
        b[i]++;
}

int main(void)
{
    int ends = 0, bound[2] = {0, N};
    FILL(a, 1);
    for (int step = 0; step < OFTEN; step++) {
        ends += mix(N, a, b, 1) + mix(N - 7, b, a, 2);
        divide();
        count_up(bound);
    }
    for (int step = 0; step < OFTEN; step++) {
        omp_set_num_threads(1 + step / 500);
        bound[1] = N - step / 100;
        count_up(bound);
        ends += mix(N - step / 50, a, b, step / 20);
    }
    for (int step = 0; step < 9; step++)
        ends += mix(N - 3, a + 3, step < 5 ? b : a, 1);
    fesetround(FE_UPWARD);
    divide();
    fesetround(FE_TONEAREST);
    printf("%d\n", ends);
    SHOW(a);
    SHOW(b);
    SHOW(thirds);
}
