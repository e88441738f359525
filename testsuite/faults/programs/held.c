/* Data stays on the device by itself, with host code in between. */
#include "common.h"

enum { N = 3000 };
static unsigned a[N], b[N], saved[N];

static unsigned advance(int count, unsigned *values)
{
    unsigned sum = 0;
#pragma accel parallel
    for (int i = 0; i < count; i++)
        sum += values[i] += i;
    return sum;
}

int main(void)
{
    FILL(a, 1);
    FILL(b, 2);
    for (int step = 1; step <= 3; step++) {
        stir(step * N / 3, b, a);
        b[step] += a[5];
        printf("%u %u\n", advance(N, a), b[7]);
        memcpy(saved, b, sizeof b / 3);
        memset(a + 100, step, 1000);
        stir(N, a, saved);
    }
    SHOW(a);
    SHOW(b);
    SHOW(saved);
}
