/* Halos, any step and direction, clamped and periodic ends, and updates in place, over several
   steps in which the arrays never fit. */
/* { dg-do run } */
/* { dg-env "ACCEL_MEMORY_LIMIT=16k" } */
/* { dg-max-bytes 590000 } */
#include <stdio.h>

enum { N = 6001 };
static int a[N], b[N];

static void show(const int *array)
{
    long check = 0;
    for (int i = 0; i < N; i++)
        check += (long)array[i] * (i % 61 + 1);
    printf("%ld\n", check);
}

static void smooth(int n, const int *in, int *out)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        int left = i > 0 ? i - 1 : 0, right = i < n - 1 ? i + 1 : n - 1;
        out[i] = (in[left] + 2 * in[i] + in[right]) / 4;
    }
}

static void rotate(int n, const int *in, int *out)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        out[i] = in[(i + n - 1) % n] - in[(i + 1) % n];
}

static void add_backwards(int first, int step, const int *x, int *y)
{
#pragma accel parallel
    for (int i = first; i >= 2; i -= step)
        y[i] += x[i - 2] + i;
}

int main(void)
{
    for (int i = 0; i < N; i++)
        a[i] = i * 13 % 1021;
    for (int step = 0; step < 3; step++) {
        smooth(N, a, b);
        rotate(N, b, a);
    }
    show(a);
    for (int step = 1; step < 4; step++)
        add_backwards(N - step, step, a, b);
    show(b);
}
