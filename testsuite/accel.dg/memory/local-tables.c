/* An iteration picks its arrays from small tables of its own. */
/* { dg-do run } */
#include "../show.h"

enum { N = 50 };

static void mix(int n, const double *a, const double *b, double *even, double *odd)
{
#pragma accel parallel
    for (int i = 0; i < n; i++) {
        const double *from[] = {a, b, a + 1};
        double *to[] = {even, odd}, sum = 0;
        for (int k = 0; k < 3; k++)
            sum += from[k][i] * (k + 1);
        to[i % 2][i] = sum;
    }
}

int main(void)
{
    static double a[N + 1], b[N], even[N], odd[N];
    FILL(a, 1);
    FILL(b, 2);
    mix(N, a, b, even, odd);
    SHOW(even);
    SHOW(odd);
}
