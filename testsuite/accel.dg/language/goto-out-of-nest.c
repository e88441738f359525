/* goto leaves two inner loops at once; the stores after the label must still happen. */
/* { dg-do run } */
#include <stdio.h>

#define N 700
#define W 12
static int hand[N][W], where[N], tried[N];

int main(void)
{
    for (int i = 0; i < N; i++)
        for (int j = 0; j < W; j++)
            hand[i][j] = (i * 17 + j * j * 29 + i * j) % 101;

#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int found = -1, looks = 0;
        for (int p = 0; p < W; p++) {
            for (int q = p + 1; q < W; q++) {
                looks++;
                if (hand[i][p] + hand[i][q] == 100) {
                    found = p * W + q;
                    goto done;
                }
            }
        }
        looks = -looks;
    done:
        where[i] = found;
        tried[i] = looks;
    }
    unsigned a = 0, b = 0;
    int hits = 0;
    for (int i = 0; i < N; i++) {
        a = a * 31 + (unsigned)where[i];
        b = b * 31 + (unsigned)tried[i];
        hits += where[i] >= 0;
    }
    printf("%u %u %d\n", a, b, hits);
    return 0;
}
