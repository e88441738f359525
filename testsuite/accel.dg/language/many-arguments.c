/* One loop uses 41 separate arrays and 160 separate scalars of mixed sizes. */
/* { dg-do run } */
#include <stdio.h>

#define N 500
#define TEN(F, t) F(t##0) F(t##1) F(t##2) F(t##3) F(t##4) F(t##5) F(t##6) F(t##7) F(t##8) F(t##9)
#define FORTY(F) TEN(F, 1) TEN(F, 2) TEN(F, 3) TEN(F, 4)

#define DECLARE(k)                                                                                 \
    int field##k[N];                                                                               \
    signed char tiny##k = (signed char)(seed - k);                                                 \
    long long wide##k = seed * 100000007LL + k;                                                    \
    short mid##k = (short)(seed * k);                                                              \
    double real##k = seed + 0.5 * k;                                                               \
    for (int i = 0; i < N; i++)                                                                    \
        field##k[i] = (i * k + seed) % 97;

#define TERM(k) acc += field##k[i] * (wide##k + tiny##k) + (long long)(real##k * i) * mid##k;

static long long result[N];

static void combine(int seed)
{
    FORTY(DECLARE)

#pragma accel parallel
    for (int i = 0; i < N; i++) {
        long long acc = 0;
        FORTY(TERM)
        result[i] = acc;
    }
}

int main(void)
{
    for (int seed = 3; seed < 30; seed += 13) {
        combine(seed);
        unsigned long long sum = 0;
        for (int i = 0; i < N; i++)
            sum = sum * 31 + (unsigned long long)result[i];
        printf("%llu\n", sum);
    }
    return 0;
}
