/* The simplest loop on floats. */
#include <stdio.h>

int main(void)
{
    static float x[100];
#pragma accel parallel
    for (int i = 0; i < 100; i++)
        x[i] = (float)i * 0.1F;
    printf("%a\n", x[99]);
}
