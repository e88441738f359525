/* 'private', 'threads', 'name' and 'independent' on loops that run on the device. */
/* { dg-do run } */
/* { dg-final { scan-dump "blend.air" "threads" } } */
#include "../show.h"

static int a[60 * 50], b[60], work[8];

int main(int argc, char **argv)
{
    int t;
    (void)argv;
    FILL(a, 6);
#pragma accel parallel private(work, t) threads(24) name(blend)
    for (int i = 0; i < 60; i++) {
        if (i % 2)
            t = i;
        for (int k = 0; k < 8; k++)
            work[k] = a[i * 50 + k];
        b[i] = work[i % 8] + (i % 2 ? t : 0);
    }
#pragma accel parallel collapse(2) threads(argc + 6, 5000)
    for (int i = 0; i < 60; i++)
        for (int j = 0; j < 50; j++)
            a[i * 50 + j] += b[i];
#pragma accel parallel independent
    for (int i = 0; i < 54; i++)
        a[i * i] += i;
    printf("%d\n", t);
    SHOW(a);
    SHOW(b);
}
