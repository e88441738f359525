/* What experts write by hand: trees, scans, tiles, bins and compaction in local memory. */
/* { dg-do run } */
/* { dg-launches 7 "barrier" } */
/* { dg-also-on "groups-of-3" } */
#include "../blocking/matrices.h"

enum { SIZE = 64, BLOCKS = 7, COUNT = SIZE * BLOCKS, T = 8, SIDE = 3 * T, BINS = 8 };

static long tree(const int *in, int *sums)
{
    long total = 0;
#pragma accel parallel groups threads(SIZE)
    for (int block = 0; block < BLOCKS; block++) {
        int cells[SIZE];
#pragma accel parallel
        for (int t = 0; t < SIZE; t++)
            cells[t] = in[block * SIZE + t];
        for (int half = SIZE / 2; half > 0; half /= 2) {
#pragma accel parallel
            for (int t = 0; t < half; t++)
                cells[t] += cells[t + half];
        }
        sums[block] = cells[0];
        total += cells[0];
    }
    return total;
}

static void scan(int *values)
{
#pragma accel parallel groups threads(10)
    for (int block = 0; block < BLOCKS; block++) {
        int next[SIZE], *own = values + block * SIZE;
        for (int distance = 1; distance < SIZE; distance *= 2) {
#pragma accel parallel
            for (int t = 0; t < SIZE; t++)
                next[t] = own[t] + (t >= distance ? own[t - distance] : 0);
#pragma accel parallel
            for (int t = 0; t < SIZE; t++)
                own[t] = next[t];
        }
    }
}

static void product(int n, const float *a, const float *b, float *c)
{
#pragma accel parallel groups collapse(2) threads(T, T)
    for (int row = 0; row < n; row += T)
        for (int column = 0; column < n; column += T) {
            float left[T][T], right[T][T], sums[T][T] = {{0}};
            for (int start = 0; start < n; start += T) {
#pragma accel parallel collapse(2)
                for (int y = 0; y < T; y++)
                    for (int x = 0; x < T; x++) {
                        left[y][x] = a[(row + y) * n + start + x];
                        right[y][x] = b[(start + y) * n + column + x];
                    }
#pragma accel parallel
                for (int y = 0; y < T; y++)
#pragma accel parallel
                    for (int x = 0; x < T; x++)
                        for (int k = 0; k < T; k++)
                            sums[y][x] += left[y][k] * right[k][x];
            }
#pragma accel parallel collapse(2)
            for (int y = 0; y < T; y++)
                for (int x = 0; x < T; x++)
                    c[(row + y) * n + column + x] = sums[y][x];
        }
}

static void histogram(const unsigned char *keys, int *counts, float *weights)
{
#pragma accel parallel groups
    for (int block = 0; block < BLOCKS; block++) {
        int bins[BINS];
        float own_weights[BINS];
#pragma accel parallel
        for (int bin = 0; bin < BINS; bin++)
            own_weights[bin] = bins[bin] = 0;
#pragma accel parallel
        for (int t = 0; t < SIZE; t++) {
#pragma accel atomic
            bins[keys[block * SIZE + t]]++;
#pragma accel atomic
            own_weights[keys[block * SIZE + t]] += t;
        }
#pragma accel parallel
        for (int bin = 0; bin < BINS; bin++) {
            counts[bin] += bins[bin];
            weights[bin] += own_weights[bin];
        }
    }
}

static void count_directly(const unsigned char *keys, int *counts)
{
#pragma accel parallel groups
    for (int block = 0; block < BLOCKS; block++) {
        int least = BINS;
#pragma accel parallel
        for (int t = 0; t < SIZE; t++)
            least = keys[block * SIZE + t] < least ? keys[block * SIZE + t] : least;
#pragma accel parallel
        for (int t = 0; t < SIZE; t++)
            counts[(keys[block * SIZE + t] - least) & (BINS - 1)]++;
    }
}

static void compact(const int *in, int *sums)
{
#pragma accel parallel groups threads(37)
    for (int block = 0; block < BLOCKS; block++) {
        int kept[SIZE], count = 0, sum = 0;
#pragma accel parallel independent
        for (int t = 0; t < SIZE; t++)
            if (in[block * SIZE + t] > 2) {
                int place;
#pragma accel atomic
                place = count++;
                kept[place] = t;
            }
#pragma accel parallel
        for (int t = 0; t < count; t++)
            sum += kept[t] * kept[t];
        sums[block] = sum * 100 + count;
    }
}

/* The statements between the loops run once for each group. */
static void once(int *tickets, int *out)
{
#pragma accel parallel groups threads(SIZE)
    for (int block = 0; block < BLOCKS; block++) {
        int found = -1, ticket;
#pragma accel atomic
        ticket = tickets[block]++;
        for (int t = 1; t < SIZE; t++)
            out[block * SIZE + t] += out[block * SIZE + t - 1];
#pragma accel parallel
        for (int t = 0; t < SIZE; t++)
            if (out[block * SIZE + t] % 5 == 0)
                found = t;
#pragma accel parallel
        for (int t = 0; t < SIZE; t++)
            out[block * SIZE + t] += found + ticket;
    }
}

int main(void)
{
    int *values = NEW(int, COUNT, 1), *sums = NEW(int, BINS, 2);
    printf("%ld\n", tree(values, sums));
    SHOW(sums, BLOCKS);
    compact(values, sums);
    SHOW(sums, BLOCKS);
    scan(values);
    SHOW(values, COUNT);
    once(sums, values);
    SHOW(values, COUNT);
    float *c = NEW(float, SIDE *SIDE, 3);
    product(SIDE, NEW(float, SIDE *SIDE, 4), NEW(float, SIDE *SIDE, 5), c);
    SHOW(c, SIDE * SIDE);
    unsigned char *keys = NEW(unsigned char, COUNT, 6);
    histogram(keys, sums, c);
    count_directly(keys, sums);
    SHOW(sums, BINS);
    SHOW(c, BINS);
}
