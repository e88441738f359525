/* Threads read these local arrays where the sequential loop would not, but never outside them. */
/* { dg-do run } */
#include "../show.h"

enum { N = 5000 };
static int values[N];

int main(void)
{
    FILL(values, 3);
    int least = 1000, companion = 0, all = 1, any = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int choices[3] = {values[i], 2 * values[i], i};
        if (values[i] < least) {
            least = values[i];
            companion = choices[i % 3];
        }
    }
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int limits[2] = {values[i] + 1, 90};
        all = all && values[i] < limits[values[i] & 1];
    }
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int multiples[8];
        for (int k = 0; k < 8; k++)
            multiples[k] = values[i] * k;
        for (int k = 0; k <= i % 8; k++)
            any = any || multiples[k] > 700;
    }
    printf("%d %d %d %d\n", least, companion, all, any);
}
