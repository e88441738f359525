/* Analysis cannot look into 128-bit arithmetic, but must know that its division may trap. */
/* { dg-do run } */
/* { dg-output-only "it runs on neither a device nor threads" } */
#include <stdio.h>

enum { N = 10000 };
static int dividends[N] = {[5] = 9}, divisors[N] = {1, 1, 1, 1, 1, 1};

int main(void)
{
    int first = -1;
#pragma accel parallel
    for (int i = 0; i < N; i++)
        if (first < 0 && (__int128)dividends[i] / divisors[i] > 7)
            first = i;
    printf("%d\n", first);
}
