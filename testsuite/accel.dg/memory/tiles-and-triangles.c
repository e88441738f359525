/* Tiles of a variable size, packed triangles and cursors that start at a row. The arrays follow
   each other without a gap, so a bound that was too wide would look like an overlap. */
/* { dg-do run } */
#include "../show.h"

#define MIN(a, b) ((a) < (b) ? (a) : (b))

enum { N = 13 };

static struct {
    int square[N * N], packed[N * (N + 1) / 2], product[N * N];
} all;

__attribute__((noipa)) static void tiles(int n, int size, const int *a, int *c)
{
#pragma accel parallel
    for (int ii = 0; ii < n; ii += size)
        for (int kk = 0; kk < n; kk += size)
            for (int jj = 0; jj < n; jj += size)
                for (int i = ii; i < MIN(ii + size, n); i++)
                    for (int k = kk; k < kk + size && k < n; k++)
                        for (int j = jj; j < MIN(jj + size, n); j++)
                            c[i * n + j] += a[i * n + k] * a[k * n + j];
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        int cursor = i * n;
        for (int j = 0; j < n; j++)
            if (a[i * n + j] % 2)
                c[cursor++] += j;
    }
}

__attribute__((noipa)) static void triangles(int n, const int *a, int *packed, const int *c)
{
#pragma accel parallel
    for (size_t i = 0; i < (size_t)n; i++)
        for (size_t j = 0; j <= i; j++)
            packed[i * (i + 1) / 2 + j] += a[i * n + j] - c[j];
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = i; j < n; j++)
            packed[i * n - i * (i + 1) / 2 + j] ^= a[i * n + j] + c[j];
}

int main(void)
{
    FILL(all.square, 1);
    tiles(N, 5, all.square, all.product);
    triangles(N, all.square, all.packed, all.product);
    show("all", &all, sizeof all);
}
