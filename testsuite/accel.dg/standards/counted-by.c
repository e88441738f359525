/* { dg-do run } */
/* { dg-needs-gcc 15 } */
#include "../show.h"

#include <stdlib.h>

struct vector {
    int count;
    int items[] __attribute__((counted_by(count)));
};

int main(void)
{
    int out[300];
    struct vector *vector = malloc(sizeof *vector + sizeof out);
    vector->count = COUNT(out);
#pragma accel parallel
    for (int i = 0; i < vector->count; i++)
        vector->items[i] = i * 7 % 300;
    vector->items[4] = 9;
#pragma accel parallel in(vector->items [0:vector->count])
    for (int i = 0; i < vector->count; i++)
        out[i] = vector->items[vector->items[i]];
    SHOW(out);
    free(vector);
}
