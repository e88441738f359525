/* Under a small ACCEL_MEMORY_LIMIT: a pipeline, and batches that share their bins. */
#include "common.h"

enum { N = 24000 };
static unsigned a[N], b[N], bins[16];

int main(void)
{
    FILL(a, 1);
    FILL(b, 2);
    stir(N, a, b);
    stir(N / 8, b, a);
#pragma accel parallel
    for (int i = 0; i < N; i++)
        bins[(a[i] += b[i]) % 16]++;
    SHOW(a);
    SHOW(b);
    SHOW(bins);
}
