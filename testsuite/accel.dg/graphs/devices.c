/* Values pass between tasks that rules put on different devices. */
/* { dg-do run } */
/* { dg-runs-on any } */
/* { dg-env "ACCEL_DEVICE=g.second=host,g.third=seq,g.fourth=opencl:0,g=@device@,host" } */
#include "kernels.h"

int main(void)
{
    static unsigned a[N], b[N], c[N], d[N];
    fill(a, 1);
    for (unsigned frame = 0; frame < 4; frame++) {
#pragma accel graph name(g)
        {
#pragma accel task name(first)
            mix(b, a, a, frame, N);
#pragma accel task name(second)
            mix(c, b, a, 1, N);
#pragma accel task name(third)
            mix(b, c, b, 2, N / 2);
#pragma accel task name(fourth)
            mix(d, b, c, 3, N);
#pragma accel task name(fifth)
            mix(a, d, b, 4, N);
        }
    }
    show(a), show(b), show(c), show(d);
}
