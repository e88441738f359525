/* A program of integers traps even inexact arithmetic, and on x86 tells only the SSE unit. Without
   a profile, its launches could take shortcuts. */
/* { dg-do run } */
/* { dg-env "ACCEL_PROFILE=" } */
/* { dg-runs-on any } */
/* { dg-skip-oclgrind "it starts before the runtime does" } */
#define _GNU_SOURCE
#include <fenv.h>
#include <stdio.h>

static int values[3000];

int main(void)
{
#ifdef __SSE__
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() & ~(FE_ALL_EXCEPT << 7));
#else
    feenableexcept(FE_ALL_EXCEPT);
#endif
    for (int step = 0; step < 400; step++) {
#pragma accel parallel
        for (int i = 0; i < (step < 200 ? 100 : 3000) - step / 50; i++)
            values[i] += i;
    }
    printf("%d %d\n", values[5], values[2990]);
}
