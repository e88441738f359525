/* A walk over a list announces its reads just once, before `exit` has let go of what it reads. */
/* { dg-do run } */
#include <stdio.h>

enum { N = 1000 };

struct block {
    struct block *next;
    double values[N];
};

static struct block last, middle = {.next = &last}, first = {.next = &middle};

static void keep_and_advance(void)
{
    for (struct block *block = &first; block; block = block->next) {
        double *values = block->values;
#pragma accel enter in(values [0:N])
#pragma accel parallel
        for (int i = 0; i < N; i++)
            values[i] += i;
    }
}

static double finish(struct block *block)
{
    if (!block)
        return 0;
#pragma accel exit out(block->values [0:N])
    return block->values[5] + finish(block->next);
}

int main(void)
{
    keep_and_advance();
    double total = 0;
    for (struct block *block = &first; block; block = block->next) {
#pragma accel exit out(block->values [0:N])
        for (int i = 0; i < N; i++)
            total += block->values[i];
    }
    keep_and_advance();
    printf("%g %g\n", total, finish(&first));
}
