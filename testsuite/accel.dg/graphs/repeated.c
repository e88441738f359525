/* What changes from one execution to the next reaches the device, though no array crosses again:
   a frame number, swapped pointers, a length, which tasks run, and how many. */
/* { dg-do run } */
/* { dg-also-on "fpga intel-cpu" } */
/* { dg-max-bytes 8000 } */
#include "kernels.h"

int main(void)
{
    static unsigned planes[5][N];
    unsigned *now = planes[0], *next = planes[1];
    for (int i = 0; i < 5; i++)
        fill(planes[i], i);
    for (int frame = 0; frame < 24; frame++) {
#pragma accel graph name(steps)
        {
#pragma accel task name(left)
            mix(planes[2], now, planes[2], frame, N);
#pragma accel task name(right)
            mix(planes[3], now, planes[3], 1, N - frame / 2 * 16);
            if (frame % 5 == 4) {
#pragma accel task name(sometimes)
                mix(planes[4], planes[4], planes[2], 2, N);
            }
            for (int again = frame < 21 ? 1 : 70; again > 0; again--) {
#pragma accel task name(join)
                mix(next, planes[2], again > 1 ? planes[3] : next, again, N);
            }
        }
        unsigned *spare = now;
        now = next;
        next = spare;
    }
    for (int i = 0; i < 5; i++)
        show(planes[i]);
}
