/* Numbers of nearly twice the precision, each the sum of two. All must be finite. */
#ifndef ACCEL_MATH_PAIR_H
#define ACCEL_MATH_PAIR_H

#include "codegen/math/library/real.h"

struct pair {
    real high, low;
};

#define PAIR_OF(constant) ((struct pair){constant, constant##_LOW})

static inline struct pair widen(real x)
{
    return (struct pair){x, 0};
}

static inline real narrow(struct pair x)
{
    return x.high + x.low;
}

/* Exact, if `large` is 0 or has no less an exponent than `small`. */
static inline struct pair ordered_sum(real large, real small)
{
    real sum = large + small;
    return (struct pair){sum, (large - sum) + small};
}

static inline struct pair exact_sum(real x, real y)
{
    real sum = x + y, from_y = sum - x;
    return (struct pair){sum, (x - (sum - from_y)) + (y - from_y)};
}

static inline struct pair exact_product(real x, real y)
{
    real product = x * y;
    return (struct pair){product, fma(x, y, -product)};
}

/* The factor is a power of two, of either sign. */
static inline struct pair pair_scale(struct pair x, real factor)
{
    return (struct pair){x.high * factor, x.low * factor};
}

static inline struct pair pair_add(struct pair x, struct pair y)
{
    struct pair sum = exact_sum(x.high, y.high);
    return ordered_sum(sum.high, sum.low + (x.low + y.low));
}

static inline struct pair pair_subtract(struct pair x, struct pair y)
{
    return pair_add(x, (struct pair){-y.high, -y.low});
}

static inline struct pair pair_times(struct pair x, real y)
{
    struct pair product = exact_product(x.high, y);
    return (struct pair){product.high, fma(x.low, y, product.low)};
}

static inline struct pair pair_multiply(struct pair x, struct pair y)
{
    struct pair product = pair_times(x, y.high);
    return (struct pair){product.high, fma(x.high, y.low, product.low)};
}

static inline struct pair pair_divide(struct pair x, struct pair y)
{
    real reciprocal = 1 / y.high, quotient = x.high * reciprocal;
    real rest = fma(-quotient, y.low, fma(-quotient, y.high, x.high) + x.low);
    return (struct pair){quotient, rest * reciprocal};
}

static inline struct pair pair_sqrt(struct pair x)
{
    real root = sqrt(x.high), rest = fma(-root, root, x.high) + x.low;
    return (struct pair){root, rest / fmax(root + root, LIMIT(MIN))};
}

#endif
