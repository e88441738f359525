/* A work array and a scalar declared outside the loop, refilled by every iteration; and a flag. */
/* { dg-do run } */
#include <stdio.h>

enum { ROWS = 500, COLS = 24 };
static int a[ROWS][COLS], weights[COLS][COLS], row[COLS], last_sum;

int main(void)
{
    int negative = 0;
    for (int i = 0; i < ROWS * COLS; i++)
        a[i / COLS][i % COLS] = i * 7 % 23;
    for (int i = 0; i < COLS * COLS; i++)
        weights[i / COLS][i % COLS] = i % 5 - 2;
#pragma accel parallel
    for (int r = 0; r < ROWS; r++) {
        for (int p = 0; p < COLS; p++) {
            row[p] = 0;
            for (int s = 0; s < COLS; s++)
                row[p] += a[r][s] * weights[s][p];
        }
        last_sum = 0;
        for (int p = 0; p < COLS; p++)
            last_sum += a[r][p] = row[p];
        if (last_sum < 0)
            negative = 1;
    }
    long check = 0;
    for (int i = 0; i < ROWS * COLS; i++)
        check += (long)a[i / COLS][i % COLS] * (i % 41 + 1);
    printf("%ld %d %d %d\n", check, row[3], last_sum, negative);
    return 0;
}
