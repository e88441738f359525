/* Products and quotients, with the bits that GCC 12's run-time library gives. Where the usual
   formula ends in two NaNs, an infinite or zero result may still be hiding behind them. */
#ifndef ACCEL_MATH_COMPLEX_ARITHMETIC_H
#define ACCEL_MATH_COMPLEX_ARITHMETIC_H

#include "codegen/math/library/point.h"

static inline struct point plain_product(struct point z, struct point w)
{
    return point(z.x * w.x - z.y * w.y, z.x * w.y + z.y * w.x);
}

static inline struct point times_conjugate(struct point z, struct point w)
{
    return plain_product(z, point(w.x, -w.y));
}

/* Which way an infinite number lies, as parts of size 0 or 1. */
static inline struct point direction(struct point z)
{
    return point(copysign(is_unbounded(z.x), z.x), copysign(is_unbounded(z.y), z.y));
}

/* What a factor contributes to the direction of an infinite product. */
static inline struct point bearing(struct point z)
{
    return is_infinite(z) ? direction(z) : point(isnan(z.x) ? 0 : z.x, isnan(z.y) ? 0 : z.y);
}

static inline struct point portable_multiply(struct point z, struct point w)
{
    struct point product = plain_product(z, w);
    if (!is_undefined(product))
        return product;
    if (is_infinite(z) || is_infinite(w) || is_unbounded(larger_part(z) * larger_part(w)))
        return stretched(plain_product(bearing(z), bearing(w)), INFINITE);
    return product;
}

/* `quotient` is what a formula made of z / w. */
static inline struct point recovered(struct point quotient, struct point z, struct point w)
{
    if (!is_undefined(quotient))
        return quotient;
    if (w.x == 0 && w.y == 0)
        return stretched(z, copysign(INFINITE, w.x));
    if (is_infinite(z) && is_finite(w))
        return stretched(times_conjugate(direction(z), w), INFINITE);
    if (is_finite(z) && is_infinite(w))
        return stretched(times_conjugate(z, direction(w)), 0);
    return quotient;
}

#ifdef REAL_IS_FLOAT

/* No product of two floats leaves the range of a double. */
static inline struct point portable_divide(struct point z, struct point w)
{
    double x = z.x, y = z.y, u = w.x, v = w.y, norm = u * u + v * v;
    return recovered(point((real)((x * u + y * v) / norm), (real)((y * u - x * v) / norm)), z, w);
}

#else

/* Smith's method, for a divisor whose real part is the larger. */
static inline struct point quotient_by_slope(struct point z, struct point w)
{
    real slope = w.y / w.x, divisor = w.x + w.y * slope;
    struct point sloped = stretched(z, slope);
    if (!(fabs(slope) > LIMIT(MIN)))
        sloped = stretched(point(z.x / w.x, z.y / w.x), w.y);
    return point((z.x + sloped.y) / divisor, (z.y - sloped.x) / divisor);
}

/* What keeps that method from overflow and from denormals. `size` is the divisor's larger part. */
static inline real safe_factor(struct point z, real size)
{
    real huge = LIMIT(MAX) / 2, roomy = huge * LIMIT(EPSILON);
    bool has_denormal = fmin(fabs(z.x), fabs(z.y)) < LIMIT(MIN);
    if (size < LIMIT(EPSILON) || (has_denormal && larger_part(z) < roomy && size < roomy))
        return WHOLE;
    return size >= huge ? HALF : 1;
}

static inline struct point portable_divide(struct point z, struct point w)
{
    bool is_steep = fabs(w.x) < fabs(w.y);
    real factor = safe_factor(z, fabs(is_steep ? w.y : w.x));
    z = stretched(z, factor);
    w = stretched(w, factor);
    return recovered(
        quotient_by_slope(is_steep ? turned_right(z) : z, is_steep ? turned_right(w) : w), z, w);
}

#endif

#endif
