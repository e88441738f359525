/* Batches merge in order: ties, positions, last values and first matches are the sequential ones.
   A histogram's bins stay on the device meanwhile. */
/* { dg-do run } */
/* { dg-env "ACCEL_MEMORY_LIMIT=24K" } */
/* { dg-max-bytes 140000 } */
#include <stdio.h>

enum { N = 10007, BINS = 200 };
static int data[N], counts[BINS];
static float weights[BINS];

static void search(int wanted)
{
    long sum = 7;
    int most = -1, first_most = -1, least = 5000, last_least = -1, first = -1, last = -1;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        sum += data[i];
        if (data[i] > most)
            most = data[i], first_most = i;
        if (data[i] <= least)
            least = data[i], last_least = i;
        if (first < 0 && data[i] == wanted)
            first = i;
        if (data[i] == wanted)
            last = i;
    }
    printf("%ld %d %d %d %d %d %d\n", sum, most, first_most, least, last_least, first, last);
}

int main(void)
{
    for (int i = 0; i < N; i++)
        data[i] = i * 13 % 1021;
    data[4000] = data[6500] = 1020 / 2 + 1000;
    search(data[4000]);
    search(-3);
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        counts[data[i] % BINS]++;
        weights[data[i] % BINS] += (float)(i % 4);
    }
    long check = 0;
    for (int bin = 0; bin < BINS; bin++)
        check += (counts[bin] + 3 * (long)weights[bin]) * (bin + 1);
    printf("%ld\n", check);
}
