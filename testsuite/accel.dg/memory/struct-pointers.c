/* Bounds and pointers inside a struct, globals, and an optional argument. */
/* { dg-do run } */
#include "../show.h"

struct grid {
    int rows, columns;
    float *cells;
};

struct options {
    float bias;
    const float *weights;
};

static float cells[20 * 30], weights[30];
static float *output;
int stride = 30;

static void update(const struct grid *grid, const struct options *options)
{
#pragma accel parallel
    for (int i = 0; i < grid->rows; i++)
        for (int j = 0; j < grid->columns; j++) {
            float value = grid->cells[i * grid->columns + j];
            if (options)
                value = value * options->weights[j] + options->bias;
            output[i * stride + j] = value;
        }
}

int main(void)
{
    static float result[20 * 30];
    FILL(cells, 11);
    FILL(weights, 12);
    output = result;
    update(&(struct grid){20, 28, cells}, NULL);
    SHOW(result);
    update(&(struct grid){19, 30, cells}, &(struct options){0.5F, weights});
    SHOW(result);
}
