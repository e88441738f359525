/* Under `auto`, a short loop moves to a GPU once it has come often enough, even if it is repeated
   without its checks or threads gain nothing. A profile would prevent the repeats. */
/* { dg-do run } */
/* { dg-also-on "auto-with-gpu" } */
/* { dg-env "ACCEL_PROFILE=" } */
/* { dg-runs-on any } */
/* { dg-skip-oclgrind "too long" } */
#include "../show.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#ifdef __ACCEL__
#include <accel.h>
#define IS_ON_DEVICE (strchr(accel_last_device(), ':') != NULL)
#else
#define accel_warm_up() ((void)0)
#define IS_ON_DEVICE true
#endif

enum { COUNT = 2000, STEPS = 16, ROUNDS = 1000 };
static unsigned cells[COUNT];

static void scramble(void)
{
#pragma accel parallel
    for (int i = 0; i < COUNT; i++)
        for (int step = 0; step < STEPS; step++)
            cells[i] = cells[i] * 1664525 + cells[i] % (i + 3) + step;
}

/* No hold reaches across a call through this, so only the past tells what is to come. */
static void (*volatile scramble_alone)(void) = scramble;

int main(void)
{
    bool has_moved = false;
    FILL(cells, 1);
    accel_warm_up();
    for (int round = 0; round < ROUNDS; round++) {
        scramble_alone();
        has_moved |= IS_ON_DEVICE;
    }
    if (getenv("PRETEND_TYPE") && !has_moved)
        puts("it never left the host");
    SHOW(cells);
}
