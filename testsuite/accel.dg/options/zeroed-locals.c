/* Variables that GCC clears start at zero on a device too. */
/* { dg-do run } */
/* { dg-additional-options "-ftrivial-auto-var-init=zero" } */
#include "../show.h"

int main(void)
{
    int out[200];
#pragma accel parallel
    for (int i = 0; i < COUNT(out); i++) {
        int counts[5];
        counts[2] = i;
        out[i] = counts[i % 5]; /* NOLINT(clang-analyzer-core.*) */
    }
    SHOW(out);
}
