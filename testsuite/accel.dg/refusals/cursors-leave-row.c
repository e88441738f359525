/* Cursors that look as if they stayed within their own row, but do not. */
/* { dg-do run } */
/* { dg-runs-on seq } */
/* { dg-stderr "runs sequentially" } */
#include "../show.h"

static int a[400];

__attribute__((noipa)) static void spill(int n, int m, int start, int *rows)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        int k = 0;
        for (int j = 0; j < m; j++)
            if (j != i) {
                rows[i * m + k] = i;
                k += 2;
            }
    }
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        int low = 0, high = m - 1;
        while (low <= high) {
            int middle = (low + high) / 2;
            if (middle < i + m - 3)
                low = middle + 1;
            else
                high = middle - 1;
        }
        rows[i * m + low] += rows[i * m];
    }
#pragma accel parallel
    for (int i = 0; i < n; i++)
        for (int j = 0, k = start; j < m; j++) {
            rows[i * m + k] += rows[i * m] + j;
            if (++k == m)
                k = 0;
        }
}

int main(void)
{
    FILL(a, 1);
    spill(20, 8, 8, a);
    SHOW(a);
}
