/* A false 'if' clause keeps the loop on the calling thread. */
/* { dg-do run } */
/* { dg-runs-on seq } */
#include "../show.h"

static int a[100];

int main(int argc, char **argv)
{
    (void)argv;
#pragma accel parallel if (argc > 50)
    for (int i = 0; i < COUNT(a); i++)
        a[i] = i * i;
    SHOW(a);
}
