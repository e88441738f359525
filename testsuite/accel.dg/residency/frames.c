/* Buffers that cross at each step are pinned where the driver can. New ones at the same addresses
   have other pages, and so does a block that has moved. */
/* { dg-do run } */
/* { dg-skip-oclgrind "megabytes" } */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 400003, STEPS = 6 };

/* The first loop's range is only an estimate. */
static void sharpen(const unsigned *in, unsigned *out, int count)
{
#pragma accel parallel
    for (int i = 0; i < count; i++)
        out[i] = in[i > 0 ? i - 1 : 0];
#pragma accel parallel
    for (int i = 0; i < count; i++)
        out[i] += 3 * in[i];
}

static void play(unsigned *in, unsigned *out, int count, unsigned seed)
{
    for (unsigned step = 0; step < STEPS; step++) {
        for (int i = 0; i < count; i++)
            in[i] = i * seed + step;
        sharpen(in, out, count);
        unsigned sum = 0;
        for (int i = 0; i < count; i++)
            sum = sum * 31 + out[i];
        printf("%u %u\n", sum, out[count / 2]);
    }
}

int main(void)
{
    mallopt(M_MMAP_THRESHOLD, 1 << 16);
    for (unsigned round = 1; round <= 3; round++) {
        unsigned *in = malloc(COUNT * sizeof *in), *out = malloc(COUNT * sizeof *out);
        play(in, out, COUNT - 5000, round);
        play(in + 2000, out + 3000, COUNT - 3000, round);
        unsigned *larger = realloc(in, sizeof *in * 2 * COUNT);
        in = larger ? larger : in;
        play(in, out, COUNT, 7 * round);
        free(in);
        free(out);
    }
}
