/* Copies of a constant size leave locals as values, whatever their layouts. At -O0 GCC turns some
   into assignments, and at -O2 all are calls of fortified functions. */
/* { dg-do run } */
/* { dg-additional-options "-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2" } */
#include "../show.h"

#include <stdint.h>
#include <string.h>

enum { ITEMS = 20 };

static struct padded {
    char tag;
    double weight;
    short pair[2];
} records[ITEMS], copies[ITEMS];
static unsigned char stream[ITEMS * 8 + 1];
static double values[ITEMS];
static float vectors[ITEMS][4];
static int moved[ITEMS][50];

static void swap(void *one, void *other, size_t size)
{
    unsigned char spare[8];
    memcpy(spare, one, size);
    memcpy(one, other, size);
    memcpy(other, spare, size);
}

int main(void)
{
    FILL(values, 2);
    memset(records, 0x3c, sizeof records);
#pragma accel parallel name(values)
    for (int i = 0; i < ITEMS; i++) {
        uint32_t halves[2];
        float single, sums[4];
        double x = values[i] / 3;
        struct padded own;
        memcpy(halves, &x, sizeof x);
        swap(&halves[0], &halves[1], sizeof *halves);
        memcpy(&single, &halves[0], sizeof single);
        memset(sums, 0, sizeof sums);
        memcpy(&own, &records[i], sizeof own);
        own.weight = single + sums[2];
        memcpy(&copies[i], &own, sizeof own);
        memset(&records[i], i, sizeof *records - 3);
        memcpy(sums, &values[i / 2], sizeof sums);
        memcpy(vectors[i], sums, sizeof sums);
        memcpy(stream + 1 + 8 * i, &x, sizeof x);
    }
#pragma accel parallel
    for (int i = 0; i < ITEMS; i++) {
        int work[50];
        memset(work, 0xff, sizeof work);
        memcpy(work + i, stream + i, 4 * i + 1);
        memmove(work + 2, work + i % 5, 40 * sizeof *work);
        memmove(work + 1, work, 3 * sizeof *work);
        *(int *)memcpy(moved[i], work, sizeof work) += 1;
    }
    SHOW(records);
    SHOW(copies);
    SHOW(vectors);
    SHOW(stream);
    SHOW(moved);
}

/* { dg-final { scan-dump-not "values.air" "= private" } } */
