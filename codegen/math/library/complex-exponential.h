/* cexp, and the hyperbolic and circular functions that follow from it. */
#ifndef ACCEL_MATH_COMPLEX_EXPONENTIAL_H
#define ACCEL_MATH_COMPLEX_EXPONENTIAL_H

#include "codegen/math/library/point.h"

/* The last whole number whose exponential is finite. */
#define LAST_POWER ((real)(int)(BIAS * LN_2))
/* From here on, tanh rounds to 1. */
#define SATURATED ((real)LIMIT(MANT_DIG) / 2)

/* z e^x, which may be finite where e^x is not. */
static inline struct point grown(struct point z, real x)
{
    if (x > 2 * LAST_POWER) {
        z = stretched(z, exp(LAST_POWER));
        x -= LAST_POWER;
    }
    if (x > LAST_POWER) {
        z = stretched(z, exp(LAST_POWER));
        x -= LAST_POWER;
    }
    return stretched(z, exp(x));
}

static inline struct point portable_cexp(struct point z)
{
    struct point result = grown(point(cos(z.y), sin(z.y)), z.x);
    if (is_unbounded(z.x) && !isfinite(z.y))
        return z.x < 0 ? point(0, copysign(0, z.y)) : point(INFINITE, UNDEFINED);
    return point(result.x, z.y == 0 ? z.y : result.y);
}

/* `even` cosh x, and `odd` sinh x. A zero factor prevails over an infinity or a NaN. */
static inline struct point hyperbolic_products(real x, real even, real odd)
{
    struct point factors = point(even, odd * copysign(1, x)), result;
    if (fabs(x) > LAST_POWER)
        result = grown(stretched(factors, exp(LAST_POWER) / 2), fabs(x) - LAST_POWER);
    else
        result = point(even * cosh(x), odd * sinh(x));
    if (x == 0 && isnan(odd))
        result.y = 0;
    return point(even == 0 ? even : result.x, odd == 0 ? factors.y : result.y);
}

static inline struct point portable_ccosh(struct point z)
{
    struct point result = hyperbolic_products(z.x, cos(z.y), sin(z.y));
    return point(is_unbounded(z.x) && !isfinite(z.y) ? INFINITE : result.x, result.y);
}

static inline struct point portable_csinh(struct point z)
{
    struct point swapped = hyperbolic_products(z.x, sin(z.y), cos(z.y));
    return point(is_unbounded(z.x) && !isfinite(z.y) ? INFINITE : swapped.y, swapped.x);
}

/* The divisor is a sum of squares, so nothing cancels. */
static inline struct point portable_ctanh(struct point z)
{
    real sine = sin(z.y), cosine = cos(z.y);
    if (fabs(z.x) > SATURATED) {
        real rest = 4 * sine * cosine * exp(-2 * fabs(z.x));
        if (isfinite(z.y))
            return point(copysign(1, z.x), rest);
        return is_unbounded(z.x) ? point(copysign(1, z.x), copysign(0, z.y)) : point(rest, rest);
    }
    real odd = sinh(z.x), divisor = fma(odd, odd, cosine * cosine);
    return point(z.x == 0 ? z.x : odd * cosh(z.x) / divisor,
                 z.y == 0 ? z.y : sine * cosine / divisor);
}

static inline struct point portable_ccos(struct point z)
{
    return portable_ccosh(turned_left(z));
}

static inline struct point portable_csin(struct point z)
{
    return turned_right(portable_csinh(turned_left(z)));
}

static inline struct point portable_ctan(struct point z)
{
    return turned_right(portable_ctanh(turned_left(z)));
}

#endif
