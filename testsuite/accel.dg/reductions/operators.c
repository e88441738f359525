/* Every reduction operator, on wide and narrow variables. */
/* { dg-do run } */
/* { dg-also-on "fpga intel-cpu" } */
#include "../show.h"

#include <math.h>

static int a[3001];
static short small = 5;

int main(void)
{
    FILL(a, 7);
    short low = 300;
    unsigned char bytes = 250, high = 3;
    long wide = -9, most = -1;
    unsigned all = ~0U, any = 0, least = 90;
    float single = 0.5F, floor_ = 1000;
    double product = 3, peak = -1;
#pragma accel parallel reduction(+ : small, bytes, single) reduction(- : wide)                     \
    reduction(& : all) reduction(| : any) reduction(min : low, least, floor_)                      \
    reduction(max : high, most, peak) reduction(* : product)
    for (int i = 0; i < COUNT(a); i++) {
        short own = (short)(a[i] - 50);
        unsigned char byte = (unsigned char)(a[i] * 2);
        small += a[i] * 9;
        bytes += a[i];
        wide -= a[i];
        single += a[i] * 0.25;
        all &= a[i] | 0x180;
        any |= 1U << a[i] % 19;
        low = own < low ? own : low;
        if (byte > high)
            high = byte;
        if (i % 3 == 0 && a[i] * 5L > most)
            most = a[i] * 5L;
        if ((unsigned)a[i] < least)
            least = (unsigned)a[i];
        floor_ = fmin(floor_, a[i] + 0.5);
        peak = fmax(peak, a[i]);
        product *= i % 500 ? 1 : 2;
    }
    printf("%d %d %ld %g %x %x\n", small, bytes, wide, single, all, any);
    printf("%d %d %ld %u %g %g %g\n", low, high, most, least, floor_, peak, product);
}
