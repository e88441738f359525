/* The hyperbolic functions and their inverses, by their definitions, in pairs. */
#ifndef ACCEL_MATH_HYPERBOLIC_H
#define ACCEL_MATH_HYPERBOLIC_H

#include "codegen/math/library/exponential.h"
#include "codegen/math/library/logarithm.h"

/* (exp(|x|) + sign exp(-|x|)) / 2 */
static inline real mean_of_exponentials(real x, real sign)
{
    struct growth growth = precise_exp(widen(clamp(fabs(x), 0, EXP_LIMIT)));
    struct pair rising = mantissa_of(growth);
    struct pair falling = pair_divide(widen(sign * fading(2 * growth.exponent)), rising);
    return scale(narrow(pair_add(rising, falling)), growth.exponent - 1);
}

static inline real portable_sinh(real x)
{
    return fabs(x) < TINY ? x : copysign(mean_of_exponentials(x, -1), x);
}

static inline real portable_cosh(real x)
{
    return mean_of_exponentials(x, 1);
}

static inline real portable_tanh(real x)
{
    struct growth growth = precise_exp(widen(clamp(2 * fabs(x), 0, FRACTION_BITS)));
    struct pair above = less_one(growth);
    struct pair below = pair_add(above, widen(2 * fading(growth.exponent)));
    return copysign(narrow(pair_divide(above, below)), x);
}

/* log(x + sqrt(x^2 + addend)) */
static inline real log_with_root(real x, real addend)
{
    bool is_large = x > 1 / TINY;
    struct pair sum = pair_add(pair_sqrt(pair_add(exact_product(x, x), widen(addend))), widen(x));
    return quick_log(is_large ? x : sum.high, is_large, is_large ? 0 : sum.low / sum.high);
}

static inline real portable_asinh(real x)
{
    return fabs(x) < TINY ? x : copysign(log_with_root(fabs(x), 1), x);
}

static inline real portable_acosh(real x)
{
    return x < 1 ? UNDEFINED : log_with_root(x, -1);
}

static inline real portable_atanh(real x)
{
    struct pair ratio = pair_divide(ordered_sum(1, fabs(x)), ordered_sum(1, -fabs(x)));
    return fabs(x) < TINY ? x : copysign(HALF * log_of_pair(ratio), x);
}

#endif
