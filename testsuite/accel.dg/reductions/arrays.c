/* Iterations add to the same elements: through a pointer, in a global, in members, and by a clause.
 */
/* { dg-do run } */
#include "../show.h"

struct tally {
    long count, total;
};

static unsigned char pixels[6000];
static int keys[6000];
static struct tally tallies[10];

static void count_up(unsigned *bin)
{
    ++*bin;
}

static void histogram(const unsigned char *values, int n, unsigned *bins, int *odd)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        count_up(&bins[values[i]]);
        *odd -= values[i] % 2;
    }
}

static void by_key(const int *key, int rows, int columns, int *sums, int size)
{
#pragma accel parallel reduction(+ : sums[:size])
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++) {
            if (key[i * columns + j] < size)
                sums[key[i * columns + j]] += i - j;
            tallies[j % 10].count++;
            tallies[i % 10].total += 3000000000L * j;
        }
}

int main(void)
{
    static unsigned bins[256] = {7, 8, 9};
    static int odd = 5, sums[60] = {1, 2};
    FILL(pixels, 18);
    FILL(keys, 19);
    histogram(pixels, COUNT(pixels), bins, &odd);
    histogram(pixels, 0, bins, &odd);
    by_key(keys, 75, 80, sums, COUNT(sums));
    printf("%d\n", odd);
    SHOW(bins);
    SHOW(sums);
    SHOW(tallies);
}
