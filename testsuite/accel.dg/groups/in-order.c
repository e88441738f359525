/* An inner loop that threads cannot share gets a warning, and one thread runs it. */
/* { dg-do run } */
#include "../blocking/matrices.h"

#include <assert.h>

enum { SIZE = 64, BLOCKS = 5, COUNT = SIZE * BLOCKS };

static void prefix(int *values)
{
#pragma accel parallel groups
    for (int block = 0; block < BLOCKS; block++) {
        int cells[SIZE] = {block};
#pragma accel parallel
        for (int t = 1; t < SIZE; t++) /* { dg-warning "runs in order.*through 'cells'" } */
            cells[t] = cells[t - 1] + values[block * SIZE + t]; /* { dg-message "here" } */
#pragma accel parallel
        for (int t = 0; t < SIZE; t++)
            values[block * SIZE + t] = cells[t];
    }
}

static void running(int *values)
{
#pragma accel parallel groups /* { dg-message "marked here" } */
    for (int block = 0; block < BLOCKS; block++) {
        int sum = 0;
#pragma accel parallel
        for (int t = 0; t < SIZE; t++) /* { dg-warning "runs in order.*pass a variable on" } */
            values[block * SIZE + t] = sum += values[block * SIZE + t];
    }
}

static void checked(int *values)
{
#pragma accel parallel groups
    for (int block = 0; block < BLOCKS; block++) { /* { dg-warning "cannot run an 'assert'" } */
#pragma accel parallel
        for (int t = 0; t < SIZE; t++)
            assert(values[block * SIZE + t]++ >= 0);
    }
}

/* Only the launch can tell whether these iterations meet. */
static void shift(int distance, const int *in, int *out)
{
#pragma accel parallel groups
    for (int block = 0; block < BLOCKS; block++) {
        int cells[2 * SIZE] = {0};
#pragma accel parallel
        for (int t = 0; t < SIZE; t++)
            cells[t + distance] = cells[t] + in[block * SIZE + t];
#pragma accel parallel
        for (int t = 0; t < SIZE; t++)
            out[block * SIZE + t] = cells[t + distance] + in[block * SIZE + SIZE - 1 - t];
    }
}

int main(void)
{
    int *values = NEW(int, COUNT, 1), *out = NEW(int, COUNT, 2);
    prefix(values);
    running(values);
    checked(values);
    SHOW(values, COUNT);
    for (int distance = 0; distance <= SIZE; distance += SIZE / 2) {
        shift(distance, values, out);
        SHOW(out, COUNT);
    }
    shift(0, out, out);
    SHOW(out, COUNT);
}
