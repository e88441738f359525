/* Objects too large to initialise or copy member by member. */
/* { dg-do run } */
#include "../show.h"

enum { N = 12 };
struct record {
    short values[701];
};
static struct record records[N], copies[N];
static int out[N];

static int pick(struct record own, int index)
{
    own.values[index] += 2;
    return own.values[index] + own.values[700];
}

int main(void)
{
    for (int i = 0; i < N; i++)
        FILL(records[i].values, i);
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int counts[1100] = {1, 2};
        char seen[999] = {0};
        for (int j = 0; j < 50; j++) {
            counts[(i + j * j) % 1100]++;
            seen[998 - i * j] = 1;
        }
        out[i] = counts[i] + 10 * counts[1099 - i] + 100 * seen[998 - 9] + pick(records[i], i);
    }
#pragma accel parallel
    for (int i = 0; i < N; i++)
        copies[i] = records[N - 1 - i];
    SHOW(out);
    SHOW(copies);
}
