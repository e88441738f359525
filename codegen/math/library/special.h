/* The error functions and the gamma functions. */
#ifndef ACCEL_MATH_SPECIAL_H
#define ACCEL_MATH_SPECIAL_H

#include "codegen/math/library/power.h"
#include "codegen/math/library/trigonometric.h"

/* One formula serves every x, so that neighbouring threads never part ways. `low` makes up for
   any error in the last bits of `reciprocal`, so the schedule lets that be rough. */
static inline real portable_erfc(real x)
{
    real distance = fabs(x) > ERFC_LIMIT ? ERFC_LIMIT : fabs(x);
    real reciprocal = 1 / (distance + ERFC_CENTRE);
    real low = reciprocal * fma(-distance, reciprocal, fma(-ERFC_CENTRE, reciprocal, 1));
    real factor = erfc_factor(fma(-2 * ERFC_CENTRE, low, fma(-2 * ERFC_CENTRE, reciprocal, 1)));
    struct pair exponent = exact_product(-distance, distance);
    struct split bell = quick_exp(exponent.high, exponent.low);
    real tail = fma(factor, reciprocal, factor * low) * bell.mantissa;
    /* Cheaper than scale, since the exponent is never positive. */
    tail = tail * power_of_two(-BIAS / 2) * power_of_two(bell.exponent + BIAS / 2);
    return x < 0 ? 2 - tail : tail;
}

static inline real portable_erf(real x)
{
    return fabs(x) < 1 ? fma(x, erf_tail(x * x), x) : copysign(1 - portable_erfc(fabs(x)), x);
}

static inline struct pair precise_log_of_pair(struct pair x)
{
    return pair_add(precise_log(x.high), widen(x.low / x.high));
}

/* Stirling's series, for an x of at least STIRLING_START. */
static inline struct pair stirling(struct pair x)
{
    real reciprocal = 1 / x.high;
    struct pair sum = pair_multiply(pair_add(x, widen(-HALF)), precise_log_of_pair(x));
    sum = pair_add(pair_subtract(sum, x), PAIR_OF(HALF_LN_2_PI));
    return pair_add(sum, widen(reciprocal * stirling_tail(reciprocal * reciprocal)));
}

/* |x sin(pi x) / pi|, which is 1 / |gamma(x) gamma(-x)|. */
static inline struct pair reflection(real x)
{
    struct whole n = nearest_whole(fabs(x - rint(x)), 2);
    real rest = fma(-HALF, n.number, fabs(x - rint(x)));
    struct pair pi = pair_scale(PAIR_OF(HALF_PI), 2);
    real sine = sine_of((struct angle){pair_times(pi, rest), n.integer});
    return pair_divide(exact_product(fabs(x), sine), pi);
}

/* log|gamma(x)|, for an x that is no pole, and neither tiny nor huge. */
static inline struct pair log_gamma(real x)
{
    struct pair raised = widen(fabs(x)), product = widen(1);
    while (raised.high < STIRLING_START) {
        product = pair_multiply(product, raised);
        raised = pair_add(raised, widen(1));
    }
    if (x < 0)
        product = pair_divide(product, reflection(x));
    struct pair result = pair_subtract(stirling(raised), precise_log_of_pair(product));
    return pair_scale(result, copysign(1, x));
}

static inline bool is_negative_whole(real x)
{
    return x < 0 && trunc(x) == x;
}

static inline real portable_lgamma(real x)
{
    if (is_negative_whole(x))
        return INFINITE;
    if (fabs(x) < TINY * TINY || x > 16 * WHOLE) {
        real logarithm = portable_log(fabs(x));
        return x > 1 ? x * (logarithm - 1) : -logarithm;
    }
    if (fabs(x - 1) < HALF * HALF)
        return fma(x - 1, lgamma_near_1(x - 1), 0);
    if (fabs(x - 2) < HALF * HALF)
        return (x - 2) * lgamma_near_2(x - 2);
    return narrow(log_gamma(x));
}

static inline real portable_tgamma(real x)
{
    if (is_negative_whole(x))
        return UNDEFINED;
    if (fabs(x) < TINY * TINY)
        return 1 / x;
    real size = exp_of_pair(log_gamma(x > BIAS ? BIAS : x));
    return x < 0 && !is_odd(trunc(x)) ? -size : size;
}

#endif
