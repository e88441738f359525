/* The forms of statement that `atomic` may stand before. */
/* { dg-do run } */
/* { dg-also-on intel-cpu } */
/* { dg-final { scan-dump-not "*scalars*.ptx" "atom" } } */
#include "../show.h"

#include <math.h>

#define LESSER(a, b)                                                                               \
    ({                                                                                             \
        __typeof__(a) one = (a), other = (b);                                                      \
        one < other ? one : other;                                                                 \
    })

enum { N = 600, BINS = 7 };

static int keys[N];
static long calls;
static struct bin {
    double sum, most;
    float weight, tiny;
    long product;
    int count, least, flags;
    short small;
    _Bool seen;
    char *end;
} bins[BINS];

static int bin_of(int key)
{
#pragma accel atomic
    calls++;
    return key % BINS;
}

static void members(struct bin *all)
{
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        struct bin *own = &all[keys[i] % BINS];
#pragma accel atomic
        all[bin_of(keys[i])].count++;
#pragma accel atomic
        all[bin_of(keys[i] + 1)].sum -= sqrt(keys[i] * keys[i]);
#pragma accel atomic
        own->most = fmax(own->most, keys[i]);
#pragma accel atomic
        own->weight = keys[i] * 0.25 + own->weight;
#pragma accel atomic
        own->tiny += 0x1p-149f * keys[i];
#pragma accel atomic
        own->product *= i % 100 ? 1 : -3;
#pragma accel atomic
        own->least = LESSER(own->least, -keys[i]);
        if (i & 1)
#pragma accel atomic
            own->flags |= 1 << keys[i] % 31;
#pragma accel atomic
        --own->small;
#pragma accel atomic
        own->seen = 1;
#pragma accel atomic
        own->end += 2;
    }
}

/* These are reductions, and need no atomics. */
static void scalars(void)
{
    double sum = 1, most = 0;
    int count = 0;
#pragma accel parallel
    for (int i = 0; i < N; i++) {
#pragma accel atomic
        sum += keys[i];
#pragma accel atomic
        most = fmax(most, keys[i]);
#pragma accel atomic
        count++;
    }
    printf("%g %g %d\n", sum, most, count);
}

static void captures(int rows, int columns, float *totals)
{
    long before = 0, after = 0, running = 3, rank = 0;
#pragma accel parallel independent
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++) {
            long old, new;
#pragma accel atomic
            old = rank--;
#pragma accel atomic
            new = running += 5;
#pragma accel atomic
            totals[j] += keys[i * columns + j];
            before += old;
            after += new;
        }
    printf("%ld %ld %ld %ld %g\n", before, after, running, rank, totals[columns - 1]);
}

int main(void)
{
    static char text[2 * N];
    FILL(keys, 2);
    for (int i = 0; i < BINS; i++)
        bins[i] = (struct bin){.product = 1, .end = text};
    members(bins);
    for (struct bin *own = bins; own < bins + BINS; own++)
        printf("%g %g %g %g %ld %d %d %x %d %d %td\n", own->sum, own->most, own->weight,
               own->tiny * 0x1p149, own->product, own->count, own->least, own->flags, own->small,
               own->seen, own->end - text);
    printf("%ld\n", calls);
    scalars();
    captures(N / 20, 20, (float[20]){0});
}
