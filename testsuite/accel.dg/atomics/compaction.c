/* Stores through values drawn from an atomic counter need no clause. */
/* { dg-do run } */
/* { dg-env "ACCEL_VERIFY=1" } */
/* { dg-stderr "is not verified: its atomics happen in any order" } */
#include "../show.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { N = 500, BUCKETS = 8 };

static int keys[N];

static int by_value(const void *one, const void *other)
{
    return *(const int *)one - *(const int *)other;
}

static void show_sorted(int *items, int count)
{
    qsort(items, count, sizeof *items, by_value);
    printf("%d ", count);
    show("items", items, count * sizeof *items);
}

static void filter(int n, int *out)
{
    int count = 0;
    long sum = 0;
#pragma accel parallel
    for (int i = 0; i < n; i++)
        if (keys[i] % 3 == 0) {
            int slot;
#pragma accel atomic
            slot = count++;
#pragma accel atomic
            sum += keys[i];
            out[slot] = i;
        }
    printf("%ld\n", sum);
    show_sorted(out, count);
}

static void append_pairs(int rows, int columns, atomic_uint *count, int *out)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            if (keys[i * columns + j] > 40) {
                unsigned slot = atomic_fetch_add(count, 2);
                out[slot] = i;
                out[slot + 1] = j;
            }
    show_sorted(out, *count);
}

static void fill_buckets(void)
{
    static int start[BUCKETS + 1], fill[BUCKETS], ends[BUCKETS], out[N], backward[N];
    for (int i = 0; i < N; i++)
        start[keys[i] % BUCKETS + 1]++;
    for (int k = 0; k < BUCKETS; k++)
        ends[k] = start[k + 1] += start[k];
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int key = keys[i] % BUCKETS, slot;
#pragma accel atomic
        slot = fill[key]++;
        out[start[key] + slot] = i;
#pragma accel atomic
        backward[--ends[key]] = i;
    }
    for (int k = 0; k < BUCKETS; k++) {
        show_sorted(out + start[k], fill[k]);
        show_sorted(backward + ends[k], fill[k]);
    }
}

int main(void)
{
    int *out = calloc(2 * N + 4, sizeof *out);
    FILL(keys, 3);
    filter(N, out);
    out[0] = out[1] = out[2] = out[3] = -1;
    atomic_uint pairs = 4;
    append_pairs(N / 20, 20, &pairs, out);
    fill_buckets();
    free(out);
}
