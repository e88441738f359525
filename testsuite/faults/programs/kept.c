/* Directives keep the data, across calls that end each hold. */
#include "common.h"

#include <stdlib.h>

enum { N = 3000 };
static unsigned a[N], b[N];
static void (*volatile const stir_alone)(int, unsigned *, const unsigned *) = stir;

/* It must not run on stale data. */
static void show_at_exit(void)
{
    SHOW(a);
}

int main(void)
{
    atexit(show_at_exit);
    FILL(a, 1);
    FILL(b, 2);
#pragma accel enter in(a)
#pragma accel data inout(b)
    for (int step = 0; step < 2; step++) {
        stir_alone(N, b, a);
        stir_alone(N, a, b);
#pragma accel update host(a [0:10])
        printf("%u\n", a[3]++);
#pragma accel update device(a [0:10])
    }
    SHOW(b);
#pragma accel exit out(a)
}
