/* Sine, cosine and tangent, from an angle's distance to the nearest multiple of pi / 2. */
#ifndef ACCEL_MATH_TRIGONOMETRIC_H
#define ACCEL_MATH_TRIGONOMETRIC_H

#include "codegen/math/library/pair.h"

/* Up to here, three parts of pi / 2 are enough, and the quadrant fits an int. */
#define NEAR_LIMIT ((real)(1 << (FRACTION_BITS / 2 + 4)))

/* quadrant pi / 2 + rest */
struct angle {
    struct pair rest;
    int quadrant;
};

static inline struct angle reduce_near(real x)
{
    struct whole n = nearest_whole(x, TWO_OVER_PI);
    struct pair middle = exact_product(n.number, -HALF_PI_LOW);
    struct pair rest = exact_sum(fma(n.number, -HALF_PI, x), middle.high);
    rest.low += fma(n.number, -HALF_PI_LOWEST, middle.low);
    return (struct angle){rest, n.integer};
}

struct wide {
    uint64_t high, low;
};

/* x y + addend */
static inline struct wide multiply_wide(uint64_t x, uint64_t y, uint64_t addend)
{
    uint64_t x_low = (uint32_t)x, y_low = (uint32_t)y;
    uint64_t low = x_low * y_low + (uint32_t)addend;
    uint64_t middle = (x >> 32) * y_low + (low >> 32) + (addend >> 32);
    uint64_t other_middle = x_low * (y >> 32) + (uint32_t)middle;
    return (struct wide){(x >> 32) * (y >> 32) + (middle >> 32) + (other_middle >> 32),
                         other_middle << 32 | (uint32_t)low};
}

/* The first 128 bits after the point of x / (2 pi), for a large x > 0. The bits of 1 / (2 pi) that
   would only add whole turns are skipped. */
static inline struct wide fraction_of_turn(real x)
{
    uint64_t mantissa = (uint64_t)(bits_of(x) & FRACTION_MASK) + FRACTION_MASK + 1;
    int skipped = (int)(bits_of(x) >> FRACTION_BITS) - BIAS - FRACTION_BITS + 64;
    int shift = skipped & 63;
    struct wide fraction = {0, 0};
    uint64_t carry = 0, later = 0;
    for (int i = 3; i >= 0; i--) {
        uint64_t word = turns_per_radian((skipped >> 6) + i);
        struct wide sum =
            multiply_wide(mantissa, word << shift | later >> 1 >> (63 - shift), carry);
        fraction = (struct wide){sum.low, fraction.high};
        carry = sum.high;
        later = word;
    }
    return fraction;
}

/* Both words are read as signed, so that a small rest is not a difference of large ones. */
static inline struct angle reduce_far(real x)
{
    struct wide turn = fraction_of_turn(x);
    uint64_t high = turn.high + (turn.low >> 63), quadrant = (high + (UINT64_C(1) << 61)) >> 62;
    int64_t rest = (int64_t)(high - (quadrant << 62));
    real head = (real)rest;
    real tail = fma((real)(int64_t)turn.low, (real)0x1p-64, (real)(rest - (int64_t)head));
    struct pair quadrants = pair_scale(ordered_sum(head, tail), (real)0x1p-62);
    return (struct angle){pair_multiply(quadrants, PAIR_OF(HALF_PI)), (int)quadrant};
}

/* For an x that is not negative. The rest is a NaN unless x is finite. */
static inline struct angle reduce(real x)
{
    struct angle angle = x > NEAR_LIMIT && x < INFINITE ? reduce_far(x) : reduce_near(x);
    return (struct angle){ordered_sum(angle.rest.high, angle.rest.low), angle.quadrant};
}

static inline real sine_of(struct angle angle)
{
    real r = angle.rest.high, low = angle.rest.low, square = r * r;
    real sine = r + fma(r * square, sin_tail(square), low);
    real cosine = 1 + fma(-HALF * r, r, fma(square * square, cos_tail(square), -r * low));
    real result = angle.quadrant & 1 ? cosine : sine;
    return angle.quadrant & 2 ? -result : result;
}

static inline real portable_sin(real x)
{
    return copysign(1, x) * sine_of(reduce(fabs(x)));
}

static inline real portable_cos(real x)
{
    struct angle angle = reduce(fabs(x));
    angle.quadrant++;
    return sine_of(angle);
}

static inline real portable_tan(real x)
{
    struct angle angle = reduce(fabs(x));
    real r = angle.rest.high, low = angle.rest.low;
    struct pair square = exact_product(r, r), cube = pair_times(square, r);
    real factor = tan_tail(square.high);
    real rest = fma(cube.high, factor, fma(cube.low, factor, fma(low, square.high, low)));
    struct pair tangent = ordered_sum(r, rest);
    real result = angle.quadrant & 1 ? narrow(pair_divide(widen(-1), tangent)) : tangent.high;
    return copysign(1, x) * result;
}

#endif
