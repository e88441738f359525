/* A loop that comes again outside a hold takes its earlier schedule only if that still fits: here
   sizes, alignments, overlaps and empty inner loops change between calls, and come back. */
/* { dg-do run } */
#include "matrices.h"

enum { MOST = 72, CELLS = MOST * MOST, ROOM = CELLS + 4 };

static void turn(int rows, int columns, float scale, const float *in, float *out)
{
#pragma accel parallel
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            out[j * rows + i] = scale * in[i * columns + j];
}

static void multiply(int n, int depth, const float *a, const float *b, float *c)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            float sum = 1;
            for (int k = 0; k < depth; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

static void shift(int n, const float *in, float *out)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        out[i] = in[i] + 1;
        out[i] += in[i];
    }
}

/* Its size is not among its arguments. */
static void fill(const int *size, float *out)
{
#pragma accel parallel
    for (int i = 0; i < MOST; i++)
        for (int j = 0; j < *size; j++)
            out[i * MOST + j] = (float)(*size + i - j);
}

static void run_all(int n, int offset, float scale, const float *in, float *out)
{
    static int size;
    turn(n, MOST, scale, in + offset, out + offset);
    SHOW(out, ROOM);
    multiply(MOST, offset ? 0 : n, in, in, out);
    SHOW(out, ROOM);
    shift(n * MOST, offset ? out : in, out);
    SHOW(out, ROOM);
    size = n;
    fill(&size, out);
    SHOW(out, ROOM);
}

int main(void)
{
    /* Through a pointer, each call ends its hold. */
    __typeof__(run_all) *volatile run = run_all;
    const float *in = NEW(float, ROOM, 1);
    float *out = NEW(float, ROOM, 2);
    static const int sizes[] = {8, MOST, 8, 67, MOST, 64, 8, 67, MOST};
    for (unsigned i = 0; i < sizeof sizes / sizeof *sizes; i++)
        for (int call = 0; call < 4; call++)
            run(sizes[i], call % 2, (float)(call + 1), in, out);
}
