/* Logarithms, square roots and powers, all cut along the negative real axis. */
#ifndef ACCEL_MATH_COMPLEX_LOGARITHM_H
#define ACCEL_MATH_COMPLEX_LOGARITHM_H

#include "codegen/math/library/complex-arithmetic.h"
#include "codegen/math/library/complex-exponential.h"
#include "codegen/math/library/pair.h"

/* |z|^2 - 1, of which little is left near the unit circle. */
static inline real norm_less_one(struct point z)
{
    struct pair across = exact_product(z.x, z.x), up = exact_product(z.y, z.y);
    struct pair highs = pair_add(exact_sum(across.high, up.high), widen(-1));
    return narrow(pair_add(highs, exact_sum(across.low, up.low)));
}

/* An even power of two that keeps |z| from overflowing, and from being denormal. */
static inline int safe_exponent(struct point z)
{
    real size = larger_part(z);
    return size > LIMIT(MAX) / 4 ? -2 : size < 4 * LIMIT(MIN) ? 2 * FRACTION_BITS : 0;
}

/* log |z|, away from the unit circle. */
static inline real log_of_size(struct point z)
{
    int exponent = safe_exponent(z);
    z = stretched(z, power_of_two(exponent));
    return fma((real)-exponent, LN_2, log(hypot(z.x, z.y)));
}

static inline struct point portable_clog(struct point z)
{
    bool is_near_circle = larger_part(z) > HALF && larger_part(z) < 2;
    return point(is_near_circle ? log1p(norm_less_one(z)) / 2 : log_of_size(z), atan2(z.y, z.x));
}

/* The larger part of the root comes from a sum that cannot cancel, and the smaller from that. */
static inline struct point portable_csqrt(struct point z)
{
    int exponent = safe_exponent(z);
    struct point safe = stretched(z, power_of_two(exponent));
    real larger = sqrt((fabs(safe.x) + hypot(safe.x, safe.y)) / 2) * power_of_two(-exponent / 2);
    real smaller = larger == 0 ? 0 : fabs(z.y) / (2 * larger);
    if (is_unbounded(z.y))
        return point(INFINITE, z.y);
    return z.x < 0 ? point(smaller, copysign(larger, z.y))
                   : point(larger, copysign(z.x == 0 ? larger : smaller, z.y));
}

static inline struct point portable_cpow(struct point z, struct point w)
{
    return portable_cexp(portable_multiply(w, portable_clog(z)));
}

#endif
