/* The inverse trigonometric functions: a small angle, added to a multiple of pi / 2. */
#ifndef ACCEL_MATH_ARCS_H
#define ACCEL_MATH_ARCS_H

#include "codegen/math/library/pair.h"

/* quadrants pi / 2 + factor angle. The factor is a power of two, of either sign. */
static inline real turned(real quadrants, real factor, struct pair angle)
{
    struct pair sum = ordered_sum(quadrants * HALF_PI, factor * angle.high);
    return sum.high + fma(factor, angle.low, fma(quadrants, HALF_PI_LOW, sum.low));
}

/* For x from 0 to 1/2, asin(x). From there to 1, acos(x) / 2. */
static inline struct pair small_arc(real x)
{
    real square = x > HALF ? fma(-HALF, x, HALF) : x * x;
    struct pair sine = x > HALF ? pair_sqrt(widen(square)) : widen(x);
    return (struct pair){sine.high, fma(sine.high * square, asin_tail(square), sine.low)};
}

static inline real portable_asin(real x)
{
    bool is_steep = fabs(x) > HALF;
    return copysign(turned(is_steep ? 1 : 0, is_steep ? -2 : 1, small_arc(fabs(x))), x);
}

static inline real portable_acos(real x)
{
    bool is_steep = fabs(x) > HALF;
    real sign = copysign(1, x);
    return turned(is_steep ? 1 - sign : 1, is_steep ? 2 * sign : -sign, small_arc(fabs(x)));
}

static inline real portable_atan2(real y, real x)
{
    bool is_steep = fabs(y) > fabs(x), is_left = bits_of(x) < 0;
    real small = fabs(is_steep ? x : y), large = fabs(is_steep ? y : x);
    real slope = small / large;
    if (small == large)
        slope = large == 0 ? 0 : 1;
    real square = slope * slope;
    struct pair angle = {slope, slope * square * atan_tail(square)};
    real quadrants = is_steep ? 1 : is_left ? 2 : 0;
    return copysign(turned(quadrants, is_steep == is_left ? 1 : -1, angle), y);
}

static inline real portable_atan(real x)
{
    return portable_atan2(x, 1);
}

#endif
