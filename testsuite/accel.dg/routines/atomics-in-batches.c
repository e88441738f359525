/* Batches that ran at once would each update their own copy of the bins. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */
/* { dg-additional-sources "tally-aux.c" } */
/* { dg-env "ACCEL_MEMORY_LIMIT=2M" } */
/* { dg-skip-oclgrind "a million elements" } */
#include "../show.h"

#pragma accel routine
void tally(int *bins, int bin);

static int keys[1 << 20], bins[16];

int main(void)
{
    for (int i = 0; i < COUNT(keys); i++)
        keys[i] = i * 7 % COUNT(bins);
#pragma accel parallel independent
    for (int i = 0; i < COUNT(keys); i++)
        tally(bins, keys[i]);
    SHOW(bins);
}
