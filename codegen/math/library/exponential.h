/* Exponentials, as 2^n exp(r) with |r| at most log(2) / 2. */
#ifndef ACCEL_MATH_EXPONENTIAL_H
#define ACCEL_MATH_EXPONENTIAL_H

#include "codegen/math/library/pair.h"

/* Beyond these, 2^x and exp(x) are surely 0 or infinite. */
#define EXP2_LIMIT ((real)(BIAS + 2 * FRACTION_BITS))
#define EXP_LIMIT (EXP2_LIMIT * LN_2)

static inline real exp_near_0(real r)
{
    return fma(fma(exp_tail(r), r, 1), r, 1);
}

/* exp(x + low) with a mantissa near 1, for an x within EXP_LIMIT. */
static inline struct split quick_exp(real x, real low)
{
    struct whole n = nearest_whole(x, LOG2_E);
    real r = fma(n.number, -LN_2, x) + fma(n.number, -LN_2_LOW, low);
    return (struct split){exp_near_0(r), n.integer};
}

/* (1 + excess) 2^exponent */
struct growth {
    struct pair excess;
    int exponent;
};

/* exp(x) to a few more bits than a real has, for an x within EXP_LIMIT. */
static inline struct growth precise_exp(struct pair x)
{
    struct whole n = nearest_whole(x.high, LOG2_E);
    struct pair r = exact_sum(fma(n.number, -LN_2, x.high), fma(n.number, -LN_2_LOW, x.low));
    struct pair square = exact_product(r.high, r.high);
    struct pair head = ordered_sum(r.high, HALF * square.high);
    real rest = head.low + fma(HALF, square.low, fma(r.low, head.high, r.low));
    rest = fma(square.high * r.high, precise_exp_tail(r.high), rest);
    return (struct growth){ordered_sum(head.high, rest), n.integer};
}

static inline struct pair mantissa_of(struct growth growth)
{
    struct pair sum = ordered_sum(1, growth.excess.high);
    return (struct pair){sum.high, sum.low + growth.excess.low};
}

/* Exact wherever the result can be. If the high part is out of range, the low one may be a NaN. */
static inline real exp_of_pair(struct pair x)
{
    real high = clamp(x.high, -EXP_LIMIT, EXP_LIMIT);
    struct growth growth = precise_exp((struct pair){high, high == x.high ? x.low : 0});
    return scale(narrow(mantissa_of(growth)), growth.exponent);
}

/* 2^-exponent, or else something else that vanishes beside 1. */
static inline real fading(int exponent)
{
    return power_of_two(exponent < BIAS / 2 ? -exponent : -BIAS / 2);
}

/* (exp(x) - 1) / 2^exponent */
static inline struct pair less_one(struct growth growth)
{
    return pair_add(exact_sum(1, -fading(growth.exponent)), growth.excess);
}

static inline real portable_exp(real x)
{
    struct split result = quick_exp(clamp(x, -EXP_LIMIT, EXP_LIMIT), 0);
    return scale(result.mantissa, result.exponent);
}

static inline real portable_exp2(real x)
{
    x = clamp(x, -EXP2_LIMIT, EXP2_LIMIT);
    struct whole n = nearest_whole(x, 1);
    real fraction = x - n.number;
    return scale(exp_near_0(fma(fraction, LN_2, fraction * LN_2_LOW)), n.integer);
}

static inline real portable_exp10(real x)
{
    return exp_of_pair(pair_times(PAIR_OF(LN_10), x));
}

static inline real portable_expm1(real x)
{
    struct growth growth = precise_exp(widen(clamp(x, -FRACTION_BITS, EXP_LIMIT)));
    return copysign(scale(narrow(less_one(growth)), growth.exponent), x);
}

#endif
