/* Powers and roots. */
#ifndef ACCEL_MATH_POWER_H
#define ACCEL_MATH_POWER_H

#include "codegen/math/library/exponential.h"
#include "codegen/math/library/logarithm.h"

static inline bool is_odd(real whole)
{
    return trunc(HALF * whole) != HALF * whole;
}

static inline real portable_pow(real x, real y)
{
    real base = fabs(x);
    bool is_whole = trunc(y) == y, is_ordinary = base > 0 && base < INFINITE;
    struct pair logarithm = precise_log(base);
    logarithm.high = log_result(base, logarithm.high);
    real result = exp_of_pair(pair_times(logarithm, y));
    result = base == 1 && y == y ? 1 : result;
    result = is_whole && is_odd(y) ? copysign(result, x) : result;
    result = x < 0 && is_ordinary && !is_whole ? UNDEFINED : result;
    return x == 1 || y == 0 ? 1 : result;
}

/* An estimate, and then one step of Newton's method. */
static inline real portable_cbrt(real x)
{
    struct split parts = split(fabs(x), 1);
    real third = (real)1 / 3;
    int exponent = nearest_whole((real)parts.exponent, third).integer;
    real cube = parts.mantissa * power_of_two(parts.exponent - 3 * exponent);
    real root = portable_exp(third * portable_log(cube));
    struct pair square = exact_product(root, root);
    real excess = fma(square.low, root, fma(square.high, root, -cube));
    root = fma(-third, excess / square.high, root);
    return x != 0 && fabs(x) < INFINITE ? copysign(root * power_of_two(exponent), x) : x;
}

static inline real portable_hypot(real x, real y)
{
    x = fabs(x);
    y = fabs(y);
    real large = x > y ? x : y, small = x > y ? y : x;
    int far = BIAS * 2 / 3;
    int shift = large > power_of_two(BIAS / 4) ? -far : large < power_of_two(-BIAS / 4) ? far : 0;
    large *= power_of_two(shift);
    small *= power_of_two(shift);
    real result = sqrt(fma(large, large, small * small)) * power_of_two(-shift);
    return x == INFINITE || y == INFINITE ? INFINITE : result;
}

#endif
