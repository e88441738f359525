/* Private arrays beyond a thread's own memory, with more iterations than there are slices. */
/* { dg-do run } */
#include "../show.h"

enum { ROWS = 130, COLUMNS = 131, LENGTH = 5003 };
static int out[ROWS * COLUMNS], rows[ROWS];
static float work[LENGTH];

static int through_callee(int seed)
{
    short own[LENGTH];
    own[seed % LENGTH] = (short)seed;
    own[(seed + 1) % LENGTH] = 3;
    return own[(seed + seed % 2) % LENGTH];
}

int main(void)
{
    long sum = 0;
#pragma accel parallel
    for (int i = 0; i < ROWS * COLUMNS; i += 3) {
        char odd[LENGTH];
        double wide[3] = {1, 2, i};
        odd[LENGTH - 1 - i % 2] = (char)(i % 100);
        wide[i % 2] += 5;
        out[i] = odd[LENGTH - 1 - i % 2] + (int)wide[i % 3] + through_callee(i);
        sum += out[i];
    }
    SHOW(out);
    printf("%ld\n", sum);

#pragma accel parallel private(work)
    for (int i = 0; i < 9; i++) {
        int counts[1100];
        for (int j = 0; j < 1100; j++)
            counts[j] = j % 3;
        for (int j = i; j < LENGTH; j += 50)
            work[j] = (float)(i + j);
        for (int j = i; j < LENGTH; j += 50)
            counts[(int)work[j] % 1100]++;
        rows[i] = counts[2 * i] + 10 * counts[i + 1];
    }
    SHOW(rows);

#pragma accel parallel collapse(2)
    for (int i = 0; i < 20; i++)
        for (int j = 0; j < 35; j++)
            out[i * COLUMNS + j] = through_callee(i * 77 + j);
    SHOW(out);
}
