/* In m = m > x ? m : x, a NaN wipes out what came before, so a device hands it to the host. */
/* { dg-do run } */
/* { dg-runs-on device host } */
/* { dg-stderr "a NaN makes .* 'most' depend on the order" device } */
#include "../show.h"

#include <math.h>

static float a[1000];

static void find_most(void)
{
    float most = 0;
#pragma accel parallel
    for (int i = 0; i < COUNT(a); i++)
        most = most > a[i] ? most : a[i];
    printf("%g\n", most);
}

int main(void)
{
    for (int i = 0; i < COUNT(a); i++)
        a[i] = (float)(1000 - i);
    find_most();
    a[700] = NAN;
    find_most();
    for (int i = 0; i < COUNT(a); i++)
        a[i] = i < 500 ? NAN : -INFINITY;
    find_most();
}
