/* The type that the library computes in: float if REAL_IS_FLOAT is defined, or else double. */
#ifndef ACCEL_MATH_REAL_H
#define ACCEL_MATH_REAL_H

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* The operations that every device has are called by their names for double. */
#ifdef REAL_IS_FLOAT
typedef float real;
typedef int32_t real_bits;
typedef uint32_t unsigned_bits;
#define LIMIT(name) FLT_##name
#define copysign copysignf
#define fabs fabsf
#define fma fmaf
#define fmax fmaxf
#define fmin fminf
#define rint rintf
#define sqrt sqrtf
#define trunc truncf
#include "codegen/math/library/coefficients-float.h"
#else
typedef double real;
typedef int64_t real_bits;
typedef uint64_t unsigned_bits;
#define LIMIT(name) DBL_##name
#include "codegen/math/library/coefficients-double.h"
#endif

enum { FRACTION_BITS = LIMIT(MANT_DIG) - 1, BIAS = LIMIT(MAX_EXP) - 1 };

#define HALF ((real)0.5)
#define INFINITE ((real)INFINITY)
#define UNDEFINED ((real)NAN)
#define FRACTION_MASK (((real_bits)1 << FRACTION_BITS) - 1)
/* From here on, all numbers are whole. */
#define WHOLE (1 / LIMIT(EPSILON))
/* Below this, x^2 vanishes beside 1. */
#define TINY ((real)1 / (2 << LIMIT(MANT_DIG) / 2))

union real_view {
    real number;
    real_bits bits;
};

static inline real_bits bits_of(real number)
{
    return (union real_view){.number = number}.bits;
}

static inline real from_bits(real_bits bits)
{
    return (union real_view){.bits = bits}.number;
}

static inline real_bits bits_above(real x, real base)
{
    return (real_bits)((unsigned_bits)bits_of(x) - (unsigned_bits)bits_of(base));
}

/* Keeps a NaN, as fmin and fmax would not. */
static inline real clamp(real x, real least, real most)
{
    x = x < least ? least : x;
    return x > most ? most : x;
}

/* For the exponent of a normal number. */
static inline real power_of_two(int exponent)
{
    return from_bits((real_bits)(((unsigned_bits)exponent + BIAS) << FRACTION_BITS));
}

/* x 2^exponent, rounded once, for an x near 1 and an exponent of up to nearly twice the bias. */
static inline real scale(real x, int exponent)
{
    int half = exponent >> 1;
    return x * power_of_two(half) * power_of_two(exponent - half);
}

/* mantissa 2^exponent */
struct split {
    real mantissa;
    int exponent;
};

/* Splits a finite x > 0, with a mantissa from `least`, which is near 1, up to twice that. */
static inline struct split split(real x, real least)
{
    bool is_denormal = x < LIMIT(MIN);
    real_bits above = bits_above(is_denormal ? x * WHOLE : x, least);
    return (struct split){from_bits((above & FRACTION_MASK) + bits_of(least)),
                          (int)(above >> FRACTION_BITS) - (is_denormal ? FRACTION_BITS : 0)};
}

struct whole {
    real number;
    int integer;
};

/* The whole number nearest to a small product. Adding a large number rounds it and leaves it in the
   low bits, which is faster on a GPU than converting. */
static inline struct whole nearest_whole(real x, real factor)
{
    real large = 3 * HALF * WHOLE, sum = fma(x, factor, large);
    return (struct whole){sum - large, (int)bits_above(sum, large)};
}

#endif
