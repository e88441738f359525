/* { dg-do run } */
/* { dg-needs-gcc 14 } */
/* { dg-additional-options "-std=gnu23" } */
/* { dg-runs-on host } */
/* { dg-stderr "no integers of more than 64 bits" device } */
#include "../show.h"

int main(void)
{
    long out[300];
#pragma accel parallel
    for (int i = 0; i < COUNT(out); i++) {
        _BitInt(200) wide = i; /* { dg-warning "devices have no integers of more than 64 bits" } */
        out[i] = (wide << 150) / 7 >> 120;
    }
    SHOW(out);
}
