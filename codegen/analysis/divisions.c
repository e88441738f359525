/* The definitions of quotients and remainders, and of the shifts, masks and narrowings that amount
   to them. */
#include "codegen/analysis/defining.h"

/* self == apply(poly, divisor) */
static struct condition divided(const struct defining *defining, struct poly poly, int64_t divisor,
                                isl_pw_aff *(*apply)(isl_pw_aff *, isl_pw_aff *))
{
    struct model *model = defining->model;
    if (!poly_is_affine(&poly))
        return always(model, false);
    isl_pw_aff *result =
        apply(isl_pw_aff_from_aff(model_affine(model, poly, NULL)),
              isl_pw_aff_from_aff(model_affine(model, poly_constant(divisor), NULL)));
    isl_pw_aff *self = isl_pw_aff_from_aff(model_affine(model, defining->self, NULL));
    return (struct condition){isl_pw_aff_eq_set(self, result), true};
}

static isl_pw_aff *floor_quotient(isl_pw_aff *dividend, isl_pw_aff *divisor)
{
    return isl_pw_aff_floor(isl_pw_aff_div(dividend, divisor));
}

static isl_pw_aff *floor_remainder(isl_pw_aff *dividend, isl_pw_aff *divisor)
{
    isl_pw_aff *quotient = floor_quotient(isl_pw_aff_copy(dividend), isl_pw_aff_copy(divisor));
    return isl_pw_aff_sub(dividend, isl_pw_aff_mul(quotient, divisor));
}

static struct condition define_low_bits(const struct defining *defining, int64_t mask)
{
    struct condition range = within(defining, 0, mask);
    if (mask & (mask + 1))
        return roughly(range);
    struct poly source = linear_modular(defining->model, air_operand(defining->value, 0));
    return both(range, divided(defining, source, mask + 1, floor_remainder));
}

struct condition define_masked(const struct defining *defining)
{
    struct model *model = defining->model;
    struct air_value *mask = air_operand(defining->value, 1);
    int64_t bits = air_signed(mask->type, mask->number);
    if (mask->op == AIR_CONST)
        return bits >= 0 && bits < INT64_MAX ? define_low_bits(defining, bits)
                                             : always(model, false);
    struct poly limit = operand(defining, !is_variant(model->analysis, mask));
    return roughly(by_sign(model, limit, always(model, false),
                           between(model, poly_constant(0), defining->self, limit)));
}

/* Within one period of the divisor, as in (i + 1) % n, a remainder is a plain difference. */
static struct condition define_remainder(const struct defining *defining)
{
    struct model *model = defining->model;
    struct poly dividend = operand(defining, 0), divisor = operand(defining, 1);
    struct poly zero = poly_constant(0), self = defining->self, top = plus(divisor, -1);
    struct poly beyond = poly_add(dividend, -1, divisor);
    struct condition far = both(at_most(model, divisor, beyond), between(model, zero, self, top));
    struct condition near = define_choice(defining, between(model, zero, dividend, top), dividend,
                                          between(model, zero, beyond, top), beyond);
    bool is_signed = defining->value->op == AIR_SREM;
    struct condition negative = is_signed ? between(model, poly_add(zero, -1, top), self, zero)
                                          : between(model, zero, self, top);
    struct condition by_positive = both(between(model, poly_add(zero, -1, top), self, top),
                                        by_sign(model, dividend, negative, either(near, far)));
    if (!is_signed)
        by_positive = both(by_positive, at_most(model, zero, self));
    return roughly(by_sign(model, top, always(model, false), by_positive));
}

/* Dividing keeps or reverses order, so the quotients of the dividend's extremes bound the rest. */
static struct condition define_quotient(const struct defining *defining)
{
    struct model *model = defining->model;
    struct air_value *value = defining->value, *divisor = air_operand(value, 1);
    if (!is_variant(model->analysis, value) || is_variant(model->analysis, divisor))
        return always(model, false);
    struct range range = range_here(defining, operand(defining, 0));
    if (!range.least)
        return always(model, false);
    struct air_builder host = host_builder(model->analysis);
    divisor = air_resize(&host, AIR_I64, true, divisor);
    struct air_value *one = air_binary(&host, AIR_SDIV, range.least, divisor);
    struct air_value *other = air_binary(&host, AIR_SDIV, range.most, divisor);
    struct condition ends = between_ends(defining, one, other);
    if (value->op == AIR_SDIV)
        return ends;
    struct poly lower = linear_value(model, air_binary(&host, AIR_SMIN, range.least, divisor));
    return roughly(by_sign(model, lower, always(model, false), ends));
}

/* The constant above 1 that a division or a right shift divides by, or 0. */
static int64_t constant_divisor(const struct air_value *value)
{
    const struct air_value *right = air_operand(value, 1);
    int64_t number = right->op == AIR_CONST ? air_signed(right->type, right->number) : 0;
    if (value->op == AIR_LSHR || value->op == AIR_ASHR)
        return number > 0 && number + 1 < air_type_bits(value->type) ? INT64_C(1) << number : 0;
    return number > 1 ? number : 0;
}

struct condition define_division(const struct defining *defining)
{
    const struct air_value *value = defining->value;
    int64_t divisor = constant_divisor(value);
    bool is_remainder = value->op == AIR_SREM || value->op == AIR_UREM;
    if (!divisor && !air_has(value, AIR_TRAPS))
        return always(defining->model, false);
    if (!divisor)
        return is_remainder ? define_remainder(defining) : define_quotient(defining);
    struct poly dividend = operand(defining, 0);
    if (value->op == AIR_ASHR)
        return divided(defining, dividend, divisor, floor_quotient);
    if (value->op == AIR_SDIV)
        return divided(defining, dividend, divisor, isl_pw_aff_tdiv_q);
    if (value->op == AIR_SREM)
        return both(within(defining, 1 - divisor, divisor - 1),
                    divided(defining, dividend, divisor, isl_pw_aff_tdiv_r));
    uint64_t largest = air_truncate(value->type, UINT64_MAX) / (uint64_t)divisor;
    struct condition range = within(defining, 0, is_remainder ? divisor - 1 : (int64_t)largest);
    struct condition plain =
        divided(defining, dividend, divisor, is_remainder ? floor_remainder : floor_quotient);
    return both(range, by_sign(defining->model, dividend, always(defining->model, false), plain));
}

struct condition define_narrow(const struct defining *defining, bool is_signed, uint64_t bits)
{
    if (bits > 32)
        return always(defining->model, false);
    int64_t half = INT64_C(1) << (bits - 1);
    if (defining->value->op == AIR_UWRAP)
        return define_low_bits(defining, 2 * half - 1);
    if (!is_signed)
        return roughly(within(defining, 0, 2 * half - 1));
    struct poly source =
        plus(linear_modular(defining->model, air_operand(defining->value, 0)), half);
    struct defining raised = {defining->model, defining->value, plus(defining->self, half)};
    return both(within(defining, -half, half - 1),
                divided(&raised, source, 2 * half, floor_remainder));
}
