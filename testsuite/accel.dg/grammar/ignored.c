/* Directives that are not handled get a warning and leave nothing behind. */
/* { dg-do run } */
#include <stdio.h>

static void fill(int n, int *a, int value)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        a[i] = value + i;
}

int main(void)
{
    int a[64], b[64];
#pragma accel enter in(a) scratch(b[:32]) /* { dg-warning "is not handled yet and is ignored" } */
#pragma accel data inout(a[8:]), out(b) /* { dg-warning "is not handled yet and is ignored" } */
    fill(64, a, 1);
#pragma accel update host(a[:4]) device(a[4:4]) /* { dg-warning "is not handled yet and is ignored" } */
#pragma accel graph name(pair) once(a) /* { dg-warning "is not handled yet and is ignored" } */
    {
#pragma accel task name(only) device("host") /* { dg-warning "is not handled yet and is ignored" } */
        fill(64, b, a[3]);
    }
#pragma accel exit out(a) scratch(b[:32]) /* { dg-warning "is not handled yet and is ignored" } */
    printf("%d %d\n", a[63], b[63]);
}
