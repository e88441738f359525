/* A store through a pointer that moves may change what seems to stay the same. */
/* { dg-do run } */
/* { dg-runs-on any } */
/* { dg-stderr "one iteration may write a part of" none } */
#include "../show.h"

enum { N = 3000, ROW = 8 };
static int rows[N * ROW], results[N];

static void shorten_own_loop(void)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int lengths[ROW] = {[3] = 6}, *next = lengths, k;
        for (k = 0; k < lengths[3]; k++)
            *next++ = i & 1;
        results[i] = k;
    }
}

__attribute__((noipa)) static void read_back(int *out, int length)
{
#pragma accel parallel independent
    for (int i = 0; i < N; i++) {
        int *next = out + ROW * i;
        for (int k = 0; k < length; k++)
            *next++ = i + 7;
        results[i] = i == 0 ? out[0] : 1;
    }
}

struct row {
    int *cells;
};

/* Its two loads of the pointer become one only later. */
__attribute__((noipa)) static void read_back_through(const struct row *row, int chosen)
{
#pragma accel parallel independent
    for (int i = 0; i < N; i++) {
        row->cells[i] = i + 5;
        if (i == chosen)
            results[i] = row->cells[chosen];
    }
}

/* The host loop reads the device's results at places that it has listed for itself. */
__attribute__((noipa)) static int pick(int count)
{
    int sum = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        results[i] = 3 * i;
    for (int round = 0; round < count; round++) {
        int places[4], *next = places;
        for (int k = 0; k < 4; k++)
            *next++ = 700 * k + round;
        sum += results[places[round & 3]];
    }
#pragma accel parallel
    for (int i = 0; i < N; i++)
        results[i] += sum;
    return sum;
}

int main(void)
{
    shorten_own_loop();
    SHOW(results);
    read_back(rows, ROW);
    SHOW(results);
    read_back_through(&(struct row){rows}, 3);
    SHOW(results);
    printf("%d\n", pick(9));
}
