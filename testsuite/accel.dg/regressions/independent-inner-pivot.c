/* The inner loop is independent, but overwrites an element that is read just before it. */
/* { dg-do run } */
#include "../show.h"

static int a[40 * 300];

static void subtract_first(int *rows, int height, int width)
{
#pragma accel parallel
    for (int i = 0; i < height; i++) {
        int first = rows[i * width]; /* { dg-message "reads" } */
#pragma accel parallel independent
        for (int j = 0; j < width; j++)   /* { dg-warning "inner loop runs in order" } */
            rows[i * width + j] -= first; /* { dg-message "writes" } */
    }
}

int main(void)
{
    FILL(a, 1);
    subtract_first(a, 40, 300);
    SHOW(a);
}
