/* A device may round a float quotient or square root loosely, but not a double one. A double has
   over twice the digits, so rounding its result again gives the right float. Without double, the
   loose result is only an estimate, from which an exact integer remainder finds the digits. */
#include "codegen/air/build.h"
#include "codegen/schedule/steps.h"

enum {
    FRACTION_BITS = 23,
    BIAS = 127,
    LEADING_ONE = 1 << FRACTION_BITS,
    INFINITE = 0xff << FRACTION_BITS,
    /* How far below an estimate its digits are sought, in halves of the last place. OpenCL lets it
       be 8 of those off; with more slack, a remainder might not fit 32 bits. */
    SLACK = 16,
};

/* A float's magnitude is mantissa 2^(exponent - BIAS - FRACTION_BITS), if it is ordinary. */
struct parts {
    struct air_value *mantissa; /* always with LEADING_ONE as its highest bit */
    struct air_value *exponent;
    struct air_value *is_ordinary; /* neither zero, infinite nor a NaN */
};

/* These add integer arithmetic at `builder`. */
#define OP(op, left, right) air_binary(builder, AIR_##op, left, right)
#define WITH(op, left, constant) air_binary_constant(builder, AIR_##op, left, constant)

static struct parts take_apart(struct air_builder *builder, struct air_value *number)
{
    struct air_value *bits =
        WITH(AND, air_convert(builder, AIR_BITCAST, AIR_I32, number), INT32_MAX);
    /* Only a denormal has more leading zeros than the sign and the exponent have bits. */
    struct air_value *shift =
        WITH(SMAX, WITH(SUB, air_unary(builder, AIR_CLZ, bits), 31 - FRACTION_BITS), 0);
    struct air_value *normal = OP(SHL, bits, shift);
    return (struct parts){WITH(OR, WITH(AND, normal, LEADING_ONE - 1), LEADING_ONE),
                          OP(SUB, WITH(LSHR, normal, FRACTION_BITS), shift),
                          WITH(ULT, WITH(SUB, bits, 1), INFINITE - 1)};
}

/* `digits` is a mantissa and one more bit. Rounds to nearest, into the denormals too. */
static struct air_value *put_together(struct air_builder *builder, struct air_value *digits,
                                      struct air_value *is_inexact, struct air_value *exponent)
{
    digits = OP(OR, WITH(SHL, digits, 1), air_resize(builder, AIR_I32, false, is_inexact));
    struct air_value *normal_exponent = WITH(SMAX, exponent, 1);
    struct air_value *dropped = WITH(SMIN, WITH(ADD, OP(SUB, normal_exponent, exponent), 2), 31);
    struct air_value *unit = OP(SHL, air_constant(builder->function, AIR_I32, 1), dropped);
    struct air_value *is_odd = WITH(AND, OP(LSHR, digits, dropped), 1);
    struct air_value *nudge = OP(ADD, WITH(LSHR, WITH(SUB, unit, 1), 1), is_odd);
    /* The leading one adds itself to the exponent. */
    struct air_value *bits = OP(ADD, WITH(SHL, WITH(SUB, normal_exponent, 1), FRACTION_BITS),
                                OP(LSHR, OP(ADD, digits, nudge), dropped));
    return air_convert(builder, AIR_BITCAST, AIR_F32, WITH(UMIN, bits, INFINITE));
}

/* What the device computes with in place of an ordinary number: `mantissa` 2^scale, with the
   number's sign. Others stay, so that they give their special results. */
static struct air_value *stand_in(struct air_builder *builder, struct air_value *number,
                                  struct parts parts, unsigned scale)
{
    struct air_value *size = OP(FMUL, air_convert(builder, AIR_SITOF, AIR_F32, parts.mantissa),
                                air_float_constant(builder->function, AIR_F32, 1 << scale));
    return air_select(builder, parts.is_ordinary, OP(COPYSIGN, size, number), number);
}

static struct air_value *digits_below(struct air_builder *builder, struct air_value *estimate)
{
    struct air_value *size = air_unary(builder, AIR_FABS, estimate);
    return WITH(SUB, air_convert(builder, AIR_FTOUI, AIR_I32, size), SLACK);
}

/* Doubles the mantissa if the i32 `times` is 1. */
static void shift_left(struct air_builder *builder, struct parts *parts, struct air_value *times)
{
    parts->mantissa = OP(SHL, parts->mantissa, times);
    parts->exponent = OP(SUB, parts->exponent, times);
}

static struct air_value *exact_quotient(struct air_builder *builder, struct air_value *dividend,
                                        struct air_value *divisor)
{
    enum { SCALE = FRACTION_BITS + 1 };
    struct parts top = take_apart(builder, dividend), bottom = take_apart(builder, divisor);
    shift_left(builder, &top,
               air_resize(builder, AIR_I32, false, OP(ULT, top.mantissa, bottom.mantissa)));
    struct air_value *estimate =
        OP(FDIV, stand_in(builder, dividend, top, SCALE), stand_in(builder, divisor, bottom, 0));
    struct air_value *digits = digits_below(builder, estimate);
    struct air_value *rest =
        OP(SUB, WITH(SHL, top.mantissa, SCALE), OP(MUL, digits, bottom.mantissa));
    struct air_value *missing = OP(UDIV, rest, bottom.mantissa);
    struct air_value *size = put_together(builder, OP(ADD, digits, missing),
                                          OP(NE, rest, OP(MUL, missing, bottom.mantissa)),
                                          WITH(ADD, OP(SUB, top.exponent, bottom.exponent), BIAS));
    return air_select(builder, OP(AND, top.is_ordinary, bottom.is_ordinary),
                      OP(COPYSIGN, size, estimate), estimate);
}

/* One step of Newton's leaves the digits at most 1 too high. No root lies halfway between floats,
   so it may count as inexact. */
static struct air_value *exact_root(struct air_builder *builder, struct air_value *number)
{
    enum { SCALE = FRACTION_BITS + 2 };
    struct parts parts = take_apart(builder, number);
    shift_left(builder, &parts, WITH(AND, WITH(SUB, parts.exponent, BIAS), 1));
    struct air_value *estimate =
        air_unary(builder, AIR_SQRT, stand_in(builder, number, parts, SCALE));
    struct air_value *square = WITH(SHL, parts.mantissa, SCALE);
    struct air_value *digits = digits_below(builder, estimate);
    struct air_value *slope = WITH(OR, WITH(SHL, digits, 1), 1);
    digits = OP(ADD, digits, OP(UDIV, OP(SUB, square, OP(MUL, digits, digits)), slope));
    digits = OP(SUB, digits, WITH(LSHR, OP(SUB, square, OP(MUL, digits, digits)), 31));
    struct air_value *root =
        put_together(builder, digits, air_constant(builder->function, AIR_I1, 1),
                     WITH(ASHR, WITH(ADD, parts.exponent, BIAS), 1));
    return air_select(builder, OP(AND, parts.is_ordinary, OP(FEQ, estimate, estimate)), root,
                      estimate);
}

static struct air_value *in_integers(struct air_builder *builder, const struct air_value *value)
{
    return value->op == AIR_SQRT
               ? exact_root(builder, air_operand(value, 0))
               : exact_quotient(builder, air_operand(value, 0), air_operand(value, 1));
}

static struct air_value *in_double(struct air_builder *builder, const struct air_value *value)
{
    struct air_value *operands[2];
    for (unsigned i = 0; i < value->operand_count; i++)
        operands[i] = air_convert(builder, AIR_FCONVERT, AIR_F64, air_operand(value, i));
    struct air_value *wide =
        air_compute(builder, value->op, AIR_F64, 0, value->operand_count, operands);
    return air_convert(builder, AIR_FCONVERT, AIR_F32, wide);
}

void step_divide_exactly(struct air_function *function, bool has_fp64)
{
    AIR_EACH_NESTED(value, &function->body) {
        if (value->type != AIR_F32 || (value->op != AIR_FDIV && value->op != AIR_SQRT))
            continue;
        struct air_builder builder = air_before(function, value);
        air_replace(value, (has_fp64 ? in_double : in_integers)(&builder, value));
    }
}
