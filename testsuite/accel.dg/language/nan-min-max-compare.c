/* NaN and infinity through fminf, fmaxf, a ?: minimum and negated comparisons. */
/* { dg-do run } */
#include <math.h>
#include <stdio.h>

#define K 7
#define N (K * K)
static float x[N], y[N], low[N], high[N], picked[N];
static int tests[N];

static unsigned code(float v)
{
    if (isnan(v))
        return 1;
    if (isinf(v))
        return v > 0 ? 2 : 3;
    return (unsigned)(int)(v * 4 + 1000);
}

int main(void)
{
    const float sample[K] = {NAN, -INFINITY, -8.5f, 0.25f, 3.0f, 77.75f, INFINITY};
    for (int i = 0; i < N; i++) {
        x[i] = sample[i / K];
        y[i] = sample[i % K];
    }
#pragma accel parallel
    for (int i = 0; i < N; i++) {
        float p = x[i], q = y[i];
        low[i] = fminf(p, q);
        high[i] = fmaxf(p, q);
        picked[i] = p < q ? p : q;
        tests[i] = !(p < q) + 2 * (p >= q) + 4 * (p != q) + 8 * (p != p) +
                   16 * (isnan(p - q) != 0) + 32 * (q == -INFINITY);
    }
    unsigned a = 0, b = 0, c = 0, d = 0;
    for (int i = 0; i < N; i++) {
        a = a * 31 + code(low[i]);
        b = b * 31 + code(high[i]);
        c = c * 31 + code(picked[i]);
        d = d * 31 + (unsigned)tests[i];
    }
    printf("%u %u %u %u\n", a, b, c, d);
    return 0;
}
