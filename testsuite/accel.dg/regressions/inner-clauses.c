/* An inner loop's `if` and `private` do nothing, so its `independent` is not taken on trust. */
/* { dg-do run } */
/* { dg-runs-on any } */
#include "../show.h"

enum { SIDE = 64 };
static int cells[SIDE * SIDE], turned[SIDE * SIDE];

__attribute__((noipa)) static void count_up(int distance)
{
#pragma accel parallel
    for (int i = 0; i < SIDE; i++) {
#pragma accel parallel independent if (distance == 0)
        for (int j = 1; j < SIDE; j++)
            cells[i * SIDE + j] = cells[i * SIDE + j - distance] + 1;
    }
}

static void turn(void)
{
#pragma accel parallel groups threads(32)
    for (int i = 0; i < SIDE; i++) {
        int choices[8], row[SIDE];
#pragma accel parallel independent private(choices)
        for (int j = 0; j < SIDE; j++) { /* { dg-warning "inner loop runs in order" } */
            for (int k = 0; k < 8; k++)
                choices[k] = cells[i * SIDE + j] + k; /* { dg-message "here" } */
            row[j] = choices[cells[j] & 7];
        }
#pragma accel parallel
        for (int j = 0; j < SIDE; j++)
            turned[i * SIDE + j] = row[SIDE - 1 - j];
    }
}

int main(void)
{
    count_up(1);
    turn();
    SHOW(cells);
    SHOW(turned);
}
