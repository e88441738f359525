/* Host loops around launches tell `auto` how many rounds they have left. */
/* { dg-do run } */
#include <stdint.h>
#include <stdio.h>

#ifdef __ACCEL__
struct accel_hold {
    uint8_t flags[2];
    int64_t rounds[2];
};

extern __thread struct accel_hold accel_hold;
#define ROUNDS(depth, left, is_sure) accel_hold.rounds[depth]
#else
#define ROUNDS(depth, left, is_sure) (2 * (int64_t)(left) + (is_sure))
#endif

static int cells[64];

static void step(void)
{
#pragma accel parallel
    for (int i = 0; i < 64; i++)
        cells[i] += i;
}

static void steps(unsigned count)
{
    for (unsigned left = count; left > 0; left--) {
        step();
        printf("inner %ld\n", (long)ROUNDS(1, left, 1));
    }
}

int main(int argc, char **argv)
{
    for (int time = 10; time < 15 + argc; time += 2) {
        steps(2);
        printf("outer %ld\n", (long)ROUNDS(0, (16 - time) / 2, 1));
    }
    for (long round = 0; round < 1000 && cells[1] < 9; round++) {
        step();
        printf("unsure %ld\n", (long)ROUNDS(0, 1000 - round, 0));
    }
}
