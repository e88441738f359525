/* Inner loops that must not join the grid: a recurrence, work around it, and 'seq'. */
/* { dg-do run } */
/* { dg-final { scan-dump-not "*.air" {level [^\n]*#1} } } */
#include "../show.h"

enum { N = 40 };
static unsigned a[N * N], totals[N];

int main(void)
{
    unsigned sum = 0;
    FILL(a, 3);
#pragma accel parallel
    for (int i = 0; i < N; i++)
        for (int j = 1; j < N; j++)
            a[i * N + j] += a[i * N + j - 1];
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        unsigned first = a[i * N + 3];
        for (int j = 0; j < N; j++)
            a[i * N + j] -= first;
    }
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        totals[i] += 1;
        for (int j = 0; j < N; j++)
            a[i * N + j] *= 3;
    }
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        sum += totals[i];
        for (int j = 0; j < N; j++)
            sum += a[i * N + j];
    }
#pragma accel parallel
    for (int i = 0; i < N; i++) {
#pragma accel seq
        for (int j = 0; j < N; j++)
            a[i * N + j] ^= sum;
    }
    SHOW(a);
}
