/* Nests whose inner bounds depend on outer counters, with and without collapse. */
/* { dg-do run } */
#include <stdio.h>

#define N 23
static int cube[N][N][N], lower[N][N];

static void fill(unsigned n)
{
#pragma accel parallel collapse(3)
    for (unsigned i = 0; i < n; i++)
        for (unsigned j = i; j < n; j++)
            for (unsigned k = 0; k <= j; k++)
                cube[i][j][k] += (int)(100 * i + 10 * j + k + 1);

#pragma accel parallel
    for (unsigned i = 0; i < n; i++) {
#pragma accel parallel
        for (unsigned j = 0; j < i; j++)
            lower[i][j] += cube[j][i][j] - (int)i;
    }
}

int main(void)
{
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            lower[i][j] = i ^ j;
            for (int k = 0; k < N; k++)
                cube[i][j][k] = (i * 5 + j * 3 + k) % 11;
        }
    fill(N);
    fill(6);
    unsigned a = 0, b = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            b = b * 31 + (unsigned)lower[i][j];
            for (int k = 0; k < N; k++)
                a = a * 31 + (unsigned)cube[i][j][k];
        }
    printf("%u %u\n", a, b);
    return 0;
}
