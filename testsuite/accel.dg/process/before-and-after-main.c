/* Loops run in a constructor, in exit handlers that were added before and after the device started,
   and in a destructor. Their data is still kept by then. */
/* { dg-do run } */
/* { dg-runs-on device host } */
/* { dg-stderr "runs on host threads: devices shut down as the program ends" device } */
#include "../show.h"

#include <stdlib.h>

static unsigned values[30000];

static void advance(void)
{
    unsigned sum = 0;
#pragma accel parallel
    for (int i = 0; i < COUNT(values); i++)
        sum += values[i] = 3 * values[i] + i;
    printf("%u\n", sum);
}

__attribute__((constructor(101))) static void begin(void)
{
    atexit(advance);
#pragma accel enter in(values)
    advance();
}

__attribute__((destructor)) static void end(void)
{
    advance();
#pragma accel exit out(values)
    SHOW(values);
}

/* The last that runs before the driver shuts down. */
static void advance_and_fetch(void)
{
    advance();
#pragma accel update host(values)
}

int main(void)
{
    atexit(advance_and_fetch);
    advance();
}
