/* A cycle with two ways in, a loop with three ways out, and do-while. */
/* { dg-do run } */
#include "../show.h"

static int a[500];

static int climb(int x)
{
    int steps = 0;
    if (x % 2)
        goto odd;
even:
    steps += 2;
    x /= 2;
odd:
    steps++;
    if (x > 1 && steps < 40) {
        x += x % 3;
        goto even;
    }
    return steps;
}

static int search(int x)
{
    for (int k = 0; k < 30; k++) {
        if (k * k == x)
            return -k;
        if (k * 7 > x)
            break;
        do
            x += 2;
        while (x % 5);
    }
    return x;
}

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < COUNT(a); i++)
        a[i] = climb(i) * 1000 + search(i);
    SHOW(a);
}
