/* Light loops move aligned elements 16 bytes at a time, and any others one by one. */
/* { dg-do run } */
/* { dg-launches 4 "(load|store).* #16" } */
#include "matrices.h"

enum { COUNT = 140016, WIDTH = 144, HEIGHT = COUNT / WIDTH };

static void axpy(int count, const float *x, float *y)
{
#pragma accel parallel
    for (int i = 0; i < count; i++)
        y[i] += 2 * x[i];
}

static void copy(long count, const double *from, double *to)
{
#pragma accel parallel
    for (long i = 0; i < count; i++)
        to[i] = from[i];
}

static void widen(int count, const signed char *bytes, const float *table, float *out,
                  short *shorts)
{
#pragma accel parallel
    for (int i = 0; i < count; i++) {
        out[i] = table[bytes[i] & 7] + bytes[i];
        shorts[i] = (short)(i * -77);
    }
}

static void mark(int height, int width, int pitch, const int *image, int *marks)
{
#pragma accel parallel
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (image[y * pitch + x] > 3)
                marks[y * pitch + x] = x;
}

static void fill(int count, int *out)
{
#pragma accel parallel
    for (int i = 0; i < count; i++)
        out[i] = 7;
}

int main(void)
{
    float *x = NEW(float, COUNT, 1), *y = NEW(float, COUNT, 2);
    axpy(COUNT, x, y);
    axpy(COUNT - 4, x + 1, y);
    axpy(COUNT - 1, x, y);
    SHOW(y, COUNT);
    double *to = NEW(double, COUNT, 3);
    copy(COUNT - 2, NEW(double, COUNT, 4), to + 2);
    SHOW(to, COUNT);
    signed char *bytes = NEW(signed char, COUNT, 5);
    short *shorts = NEW(short, COUNT, 6);
    bytes[5] = bytes[COUNT - 2] = -100;
    widen(COUNT, bytes, x, y, shorts);
    SHOW(y, COUNT);
    SHOW(shorts, COUNT);
    int *image = NEW(int, COUNT, 7), *marks = NEW(int, COUNT, 8);
    mark(HEIGHT, WIDTH - 4, WIDTH, image, marks);
    mark(HEIGHT, WIDTH - 4, WIDTH - 1, image, marks);
    fill(COUNT - 8, image + 4);
    SHOW(marks, COUNT);
    SHOW(image, COUNT);
}
