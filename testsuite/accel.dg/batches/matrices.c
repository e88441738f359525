/* What every batch needs whole is uploaded once. Where one outer iteration is too much, the next
   level is cut too. */
/* { dg-do run } */
/* { dg-env "ACCEL_MEMORY_LIMIT=16384" } */
/* { dg-max-bytes 260000 } */
#include <stdio.h>

enum { TALL = 300, SIDE = 32, SQUARE = 70, WIDE = 3000 };
static int a[TALL * SIDE], b[SIDE * SIDE], c[TALL * SIDE], work[SIDE];

static void show(void)
{
    long check = 0;
    for (int i = 0; i < TALL * SIDE; i++)
        check += (long)c[i] * (i % 61 + 1);
    printf("%ld\n", check);
}

static void multiply(int m, int n)
{
#pragma accel parallel
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) {
            work[j] = 0;
            for (int k = 0; k < n; k++)
                work[j] += a[i * n + k] * b[k * n + j];
        }
        for (int j = 0; j < n; j++)
            c[i * n + j] = work[n - 1 - j];
    }
    printf("%d %d\n", work[0], work[n - 1]);
}

static void transpose(int n)
{
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            c[j * n + i] = a[i * n + j];
}

static void add_to_planes(int planes, int n)
{
    int most = 0, where = -1;
#pragma accel parallel
    for (int plane = 0; plane < planes; plane++)
        for (int j = 0; j < n; j++) {
            c[plane * n + j] = a[plane * n + j] + plane;
            if (a[plane * n + j] > most)
                most = a[plane * n + j], where = plane * n + j;
        }
    printf("%d %d\n", most, where);
}

int main(void)
{
    for (int i = 0; i < TALL * SIDE; i++)
        a[i] = i * 13 % 101;
    for (int i = 0; i < SIDE * SIDE; i++)
        b[i] = i % 7 - 3;
    multiply(TALL, SIDE);
    show();
    transpose(SQUARE);
    show();
    add_to_planes(3, WIDE);
    show();
}
