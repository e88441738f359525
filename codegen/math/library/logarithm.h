/* Logarithms, as n log(2) + log(m) with m within a factor of sqrt(2) from 1. */
#ifndef ACCEL_MATH_LOGARITHM_H
#define ACCEL_MATH_LOGARITHM_H

#include "codegen/math/library/pair.h"

/* `result` if x is positive and finite, and otherwise what every logarithm gives. */
static inline real log_result(real x, real result)
{
    result = x < INFINITE ? result : x;
    result = x < 0 ? UNDEFINED : result;
    return x == 0 ? -INFINITE : result;
}

/* log(x 2^doublings) + small */
static inline real quick_log(real x, int doublings, real small)
{
    struct split parts = split(x, ROOT_HALF);
    real f = parts.mantissa - 1, n = (real)(parts.exponent + doublings);
    real rest = fma(f * log_tail(f), f, fma(n, LN_2_LOW, small));
    return log_result(x, fma(n, LN_2, f + rest));
}

static inline real log_of_pair(struct pair x)
{
    return quick_log(x.high, 0, x.low / x.high);
}

/* With 11 more bits than a real has, for a finite x > 0. log(m) is 2 atanh((m - 1) / (m + 1)). */
static inline struct pair precise_log(real x)
{
    struct split parts = split(x, ROOT_HALF);
    struct pair s = pair_divide(widen(parts.mantissa - 1), ordered_sum(1, parts.mantissa));
    struct pair square = pair_multiply(s, s);
    struct pair series = ordered_sum(TWO_THIRDS, square.high * precise_log_tail(square.high));
    series.low += TWO_THIRDS_LOW;
    struct pair tail = pair_multiply(pair_multiply(s, square), series);
    return pair_add(pair_times(PAIR_OF(LN_2), (real)parts.exponent),
                    pair_add(pair_scale(s, 2), tail));
}

static inline real portable_log(real x)
{
    return quick_log(x, 0, 0);
}

static inline real portable_log2(real x)
{
    struct split parts = split(x, ROOT_HALF);
    real f = parts.mantissa - 1;
    struct pair fraction = pair_multiply((struct pair){f, f * log_tail(f) * f}, PAIR_OF(LOG2_E));
    struct pair sum = ordered_sum((real)parts.exponent, fraction.high);
    return log_result(x, sum.high + (sum.low + fraction.low));
}

/* Precise, because programs count digits with it. */
static inline real portable_log10(real x)
{
    return log_result(x, narrow(pair_multiply(precise_log(x), PAIR_OF(LOG10_E))));
}

static inline real portable_log1p(real x)
{
    return copysign(log_of_pair(exact_sum(1, x)), x);
}

#endif
