/* Every kind of conflict between tasks, between executions, and with the code around them. */
/* { dg-do run } */
#include "kernels.h"

#include <string.h>

static unsigned a[N], b[N], c[N], d[N], e[N];

static unsigned total(const unsigned *x)
{
    unsigned sum = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        sum += x[i];
    return sum;
}

static void overwrite(unsigned frame)
{
    mix(a, a, e, frame, N);
#pragma accel graph
    {
#pragma accel task
        mix(b, a, a, 1, N);
#pragma accel task
        mix(c, a, b, 2, N);
#pragma accel task
        mix(a, d, d, 3, N);
#pragma accel task
        mix(b, e, e, 4, N);
#pragma accel task
        mix(d + 50, e, e, 5, 100);
        mix(e, d, c, 6, N);
    }
    mix(d, a, b, 7, N);
}

static void with_the_host_between(unsigned frame)
{
    unsigned sum;
#pragma accel graph
    {
#pragma accel task
        mix(b, a, e, frame, N);
#pragma accel task
        mix(c, a, d, frame, N);
        a[7] = b[9];
#pragma accel task
        sum = total(c);
#pragma accel task
        memcpy(d, b, sizeof d);
#pragma accel task
        {
            memset(b, 1, sizeof b / 2);
            mix(e, d, b, sum, N);
        }
    }
}

int main(void)
{
    fill(a, 1), fill(d, 2), fill(e, 3);
    for (unsigned frame = 0; frame < 8; frame++)
        overwrite(frame);
    for (unsigned frame = 0; frame < 4; frame++)
        with_the_host_between(frame);
    show(a), show(b), show(c), show(d), show(e);
}
