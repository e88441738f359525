/* Directives for data and graphs do nothing within a parallel loop, which is still offloaded. */
/* { dg-do run } */
#include <stdio.h>

static int sum_of(const int *row, int n)
{
    int sum = 0;
#pragma accel enter in(row[:n])
#pragma accel graph name(sums) once(row[:1])
    {
#pragma accel task device("host")
        for (int j = 0; j < n; j++) {
            if (row[j] < 0)
                return -1;
            sum += row[j];
        }
    }
#pragma accel update host(row[:n])
#pragma accel exit scratch(row[:n])
    return sum;
}

int main(void)
{
    int a[64][4], b[64];
    for (int i = 0; i < 256; i++)
        a[i / 4][i % 4] = i;
#pragma accel parallel
    for (int i = 0; i < 64; i++) {
#pragma accel data in(a[i]) /* { dg-warning "is inside a loop marked 'parallel' and is ignored" } */
        b[i] = sum_of(a[i], 4);
#pragma accel update host(b[i]) /* { dg-warning "is inside a loop marked 'parallel' and is ignored" } */
    }
    printf("%d %d\n", b[1], b[63]);
}
