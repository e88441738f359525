/* Under `auto`, a long loop starts on host threads and may move to a GPU at any point. */
/* { dg-do run } */
/* { dg-also-on "auto-with-gpu" } */
/* { dg-skip-oclgrind "too long" } */
#include "../blocking/matrices.h"

#ifdef __ACCEL__
#include <accel.h>
#endif

enum { COUNT = 30000, STEPS = 3000 };

/* Its estimate takes each inner loop to be short. */
static unsigned long wander(unsigned *cells, int *farthest)
{
    unsigned long sum = 0;
    unsigned most = 0;
    int place = -1;
#pragma accel parallel
    for (int i = 0; i < COUNT; i++) {
        unsigned x = cells[i] + i;
        for (int step = 0; step < STEPS && x != 1; step++)
            x = x * 1664525 + (x >> 9) + 1013904223;
        cells[i] += x;
        sum += x;
        if (x > most) {
            most = x;
            place = i;
        }
    }
    *farthest = place;
    return sum;
}

int main(void)
{
    unsigned *cells = NEW(unsigned, COUNT, 1);
#ifdef __ACCEL__
    accel_warm_up();
#endif
    for (int round = 0; round < 2; round++) {
        int farthest;
        unsigned long sum = wander(cells, &farthest);
        printf("%lu %d\n", sum, farthest);
    }
    SHOW(cells, COUNT);
}
