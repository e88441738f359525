/* Empty and reversed ranges, with a null array and an empty inner level, between real runs. */
/* { dg-do run } */
#include <stdio.h>

#define N 400
static int cell[N];

static int bump(int *v, int lo, int hi)
{
    int sum = 17;
#pragma accel parallel reduction(+ : sum)
    for (int i = lo; i < hi; i++) {
        v[i] += i;
        sum += v[i];
    }
    return sum;
}

static void tile(int *v, int rows, int cols)
{
#pragma accel parallel collapse(2)
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            v[r * cols + c] += r - 2 * c;
}

int main(void)
{
    for (int i = 0; i < N; i++)
        cell[i] = (i * 43) % 101;
    printf("%d\n", bump(NULL, 0, 0));
    printf("%d\n", bump(cell, 10, 300));
    printf("%d\n", bump(cell, N, N));
    printf("%d\n", bump(cell, 250, 40));
    printf("%d\n", bump(cell, 0, -5));
    printf("%d\n", bump(cell, N - 1, N));
    tile(cell, 20, 0);
    tile(cell, -3, -4);
    tile(cell, 19, 21);
    unsigned sum = 0;
    for (int i = 0; i < N; i++)
        sum = sum * 31 + (unsigned)cell[i];
    printf("%u\n", sum);
    return 0;
}
