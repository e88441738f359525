/* The functions whose results are exact, or rounded only once. */
#ifndef ACCEL_MATH_EXACT_H
#define ACCEL_MATH_EXACT_H

#include "codegen/math/library/real.h"

static inline real portable_ldexp(real x, int exponent)
{
    struct split parts = split(fabs(x), 1);
    int64_t most = BIAS + 2 * FRACTION_BITS, sum = (int64_t)parts.exponent + exponent;
    real size = scale(parts.mantissa, (int)(sum < -most ? -most : sum > most ? most : sum));
    return x != 0 && fabs(x) < INFINITE ? copysign(size, x) : x;
}

static inline real portable_logb(real x)
{
    real exponent = x == 0 ? -INFINITE : (real)split(fabs(x), 1).exponent;
    return fabs(x) < INFINITE ? exponent : fabs(x);
}

/* Long division, with digits so short that each remainder is exact. */
static inline real portable_fmod(real x, real y)
{
    real rest = fabs(x), divisor = fabs(y);
    if (!(rest < INFINITE && divisor > 0))
        return UNDEFINED;
    while (rest >= divisor) {
        real step = divisor;
        if (rest > divisor * WHOLE)
            step = scale(split(divisor, 1).mantissa, split(rest, 1).exponent - FRACTION_BITS);
        rest = fma(-trunc(rest / step), step, rest);
        rest = rest < 0 ? rest + step : rest;
    }
    return copysign(rest, x);
}

/* Taking away an even multiple first leaves the ties to be decided here. */
static inline real portable_remainder(real x, real y)
{
    real divisor = fabs(y), rest = portable_fmod(fabs(x), 2 * divisor);
    if (2 * rest > divisor) {
        rest -= divisor;
        rest = 2 * rest >= divisor ? rest - divisor : rest;
    }
    return copysign(1, x) * rest;
}

static inline real portable_round(real x)
{
    real whole = trunc(x);
    return fabs(x - whole) >= HALF ? whole + copysign(1, x) : whole;
}

static inline real portable_fdim(real x, real y)
{
    return x <= y ? 0 : x - y;
}

static inline real portable_nextafter(real x, real y)
{
    if (!(x < y || x > y))
        return x == y ? y : UNDEFINED;
    if (x == 0)
        return copysign(LIMIT(TRUE_MIN), y);
    return from_bits(bits_of(x) + ((x < y) == (x > 0) ? 1 : -1));
}

#endif
