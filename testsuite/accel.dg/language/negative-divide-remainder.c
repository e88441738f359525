/* Signed / and % with every mix of signs, by constants and by run-time divisors. */
/* { dg-do run } */
#include <stdio.h>

#define N 1201
static int num[N], den[N], quot[N], rem[N], fixed[N];
static long long big[N];

int main(void)
{
    for (int i = 0; i < N; i++) {
        num[i] = (i - 600) * 37;
        den[i] = (i % 29 + 1) * (i % 3 ? 1 : -1);
    }
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        int v = num[i];
        quot[i] = v / den[i];
        rem[i] = v % den[i];
        fixed[i] = v % 2 + 3 * (v / 8) + 5 * (v % 360) + 7 * (v / -5) + (i - 700) % 16;
        long long w = v * 1000000007LL;
        big[i] = w / den[i] + w % 4096;
    }
    unsigned long long a = 0, b = 0, c = 0, d = 0;
    for (int i = 0; i < N; i++) {
        a = a * 31 + (unsigned long long)quot[i];
        b = b * 31 + (unsigned long long)rem[i];
        c = c * 31 + (unsigned long long)fixed[i];
        d = d * 31 + (unsigned long long)big[i];
    }
    printf("%llu %llu %llu %llu\n", a, b, c, d);
    printf("%d %d %d\n", quot[1], rem[1], fixed[1]);
    return 0;
}
