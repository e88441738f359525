/* Each iteration has 2.4 MB of local arrays, far more than a device thread's private memory. */
/* { dg-do run } */
/* { dg-skip-oclgrind "18 million inner iterations" } */
#include <stdio.h>

enum { N = 40, BINS = 150001 };
static long result[N];

int main(void)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        long first[BINS], second[BINS];
        for (int j = 0; j < BINS; j++)
            first[j] = (i + 1L) * j % 1009;
        for (int j = 0; j < BINS; j++)
            second[j] = first[j * 7 % BINS] + first[BINS - 1 - j];
        long check = 0;
        for (int j = 0; j < BINS; j++)
            check += second[j * 11 % BINS] * (j % 17);
        result[i] = check;
    }
    for (int i = 0; i < N; i += 3)
        printf("%ld\n", result[i]);
    return 0;
}
