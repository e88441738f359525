/* Rounding keeps order, so the host bounds each operation by applying it to its operands' bounds.
   Here either end of a range may be null by itself. A NaN is left out, since converting one is
   undefined. */
#include "codegen/analysis/reals.h"

#include "codegen/analysis/freedom.h"
#include "codegen/math/functions.h"

#include <float.h>
#include <math.h>

enum { MOST_STEPS = 200, MOST_OPERANDS = 4 };

struct ranging {
    struct analysis *analysis;
    struct air_builder host;
    const struct air_value *conversion;
    leaf_ranger *range_of_leaf; /* may be null */
    void *context;
    struct air_value *is_valid; /* false if the launch meets a NaN or a vast number */
    unsigned steps;
};

static struct range range_of_real(struct ranging *ranging, struct air_value *value);

static void rely_on(struct ranging *ranging, struct air_value *condition)
{
    ranging->is_valid = air_binary(&ranging->host, AIR_AND, ranging->is_valid, condition);
}

/* Null if either is. An end may be a NaN, as after log(-1), and must not be passed over. */
static struct air_value *combine(struct ranging *ranging, enum air_op op, struct air_value *one,
                                 struct air_value *other)
{
    if (!one || !other)
        return NULL;
    if (op == AIR_FMIN || op == AIR_FMAX) {
        rely_on(ranging, air_binary(&ranging->host, AIR_FEQ, one, one));
        rely_on(ranging, air_binary(&ranging->host, AIR_FEQ, other, other));
    }
    return air_binary(&ranging->host, op, one, other);
}

static struct range joined(struct ranging *ranging, struct range one, struct range other)
{
    return (struct range){combine(ranging, AIR_FMIN, one.least, other.least),
                          combine(ranging, AIR_FMAX, one.most, other.most)};
}

/* Narrows the range of `value` by what follows from `test` being `holds`. */
static void assume(struct ranging *ranging, struct range *range, const struct air_value *value,
                   const struct air_value *test, bool holds)
{
    if (test->op == (holds ? AIR_AND : AIR_OR))
        for (unsigned i = 0; i < 2; i++)
            assume(ranging, range, value, air_operand(test, i), holds);
    if (test->op == AIR_XOR && air_is_constant(air_operand(test, 1), 1))
        assume(ranging, range, value, air_operand(test, 0), !holds);
    if (test->op != AIR_FLT && test->op != AIR_FLE)
        return;
    bool is_left = air_operand(test, 0) == value;
    struct air_value *limit = air_operand(test, is_left);
    if (air_operand(test, !is_left) != value || is_variant(ranging->analysis, limit))
        return;
    bool is_upper = is_left == holds;
    struct air_value **end = is_upper ? &range->most : &range->least;
    *end = *end ? combine(ranging, is_upper ? AIR_FMIN : AIR_FMAX, *end, limit) : limit;
}

static void assume_guards(struct ranging *ranging, struct range *range,
                          const struct air_value *value)
{
    const struct air_block_facts *flow = ranging->analysis->flow;
    for (const struct air_block *block = ranging->conversion->block; block;
         block = flow[block->id].dominator) {
        const struct air_value *branch = air_guard_of(flow, block);
        if (branch)
            assume(ranging, range, value, air_operand(branch, 0), branch->targets[0] == block);
    }
}

static struct range range_of_select(struct ranging *ranging, const struct air_value *select)
{
    struct range arms[2];
    for (unsigned i = 0; i < 2; i++) {
        arms[i] = range_of_real(ranging, air_operand(select, i + 1));
        assume(ranging, &arms[i], air_operand(select, i + 1), air_operand(select, 0), i == 0);
    }
    return joined(ranging, arms[0], arms[1]);
}

/* These give the other operand for a NaN, so only an invariant one is a firm limit. */
static struct range range_of_extreme(struct ranging *ranging, const struct air_value *value,
                                     const struct range *operands)
{
    struct range range = joined(ranging, operands[0], operands[1]);
    for (unsigned i = 0; i < 2; i++) {
        struct air_value *limit = air_operand(value, i);
        if (!is_variant(ranging->analysis, limit))
            *(value->op == AIR_FMIN ? &range.most : &range.least) = limit;
    }
    return range;
}

static struct air_value *add_like(struct ranging *ranging, const struct air_value *model,
                                  struct air_value **operands)
{
    struct air_value *value =
        air_add(&ranging->host, model->op, model->type, model->operand_count, operands);
    value->number = model->number;
    value->text = model->text;
    return value;
}

/* What an operation like `model` gives at the ends of its operands' ranges. */
static struct range at_corners(struct ranging *ranging, const struct air_value *model,
                               const struct range *operands)
{
    unsigned count = model->operand_count, points = 0;
    for (unsigned i = 0; i < count; i++) {
        if (!operands[i].least || !operands[i].most)
            return (struct range){0};
        points |= (unsigned)(operands[i].least == operands[i].most) << i;
    }
    struct range range = {0};
    for (unsigned corner = 0; corner < 1U << count; corner++) {
        if (corner & points)
            continue;
        struct air_value *ends[MOST_OPERANDS];
        for (unsigned i = 0; i < count; i++)
            ends[i] = corner >> i & 1 ? operands[i].most : operands[i].least;
        struct air_value *own = add_like(ranging, model, ends);
        range =
            corner ? joined(ranging, range, (struct range){own, own}) : (struct range){own, own};
    }
    return range;
}

/* For an operation of one operand that keeps order. */
static struct range at_ends(struct ranging *ranging, const struct air_value *value,
                            struct range range)
{
    struct air_value **ends[] = {&range.least, &range.most};
    for (unsigned i = 0; i < 2; i++)
        if (*ends[i])
            *ends[i] = add_like(ranging, value, ends[i]);
    return range;
}

static struct air_value *largest_size(struct ranging *ranging, struct range range)
{
    return range.least && range.most
               ? combine(ranging, AIR_FMAX, air_unary(&ranging->host, AIR_FABS, range.least),
                         air_unary(&ranging->host, AIR_FABS, range.most))
               : NULL;
}

/* Allows for a device's result differing from the host's by a few roundings of `scale`. */
static struct range widened(struct ranging *ranging, struct range range, struct range scale)
{
    struct air_value *size = largest_size(ranging, scale);
    if (!size)
        return (struct range){0};
    double share = 8 * (size->type == AIR_F32 ? FLT_EPSILON : DBL_EPSILON);
    size = combine(ranging, AIR_FMUL, size,
                   air_float_constant(ranging->host.function, size->type, share));
    return (struct range){combine(ranging, AIR_FSUB, range.least, size),
                          combine(ranging, AIR_FADD, range.most, size)};
}

static struct range loosened(struct ranging *ranging, const struct air_value *value,
                             struct range range)
{
    return may_be_regrouped(ranging->analysis, value) ? widened(ranging, range, range) : range;
}

static struct range negated(struct ranging *ranging, struct range range)
{
    const struct air_value *end = range.least ? range.least : range.most;
    return end ? at_ends(ranging,
                         &(struct air_value){.op = AIR_FNEG, .type = end->type, .operand_count = 1},
                         (struct range){range.most, range.least})
               : range;
}

/* What a sum gives if it is fused with the product on one side. */
static struct range range_if_fused(struct ranging *ranging, const struct air_value *sum,
                                   unsigned side, struct range other)
{
    struct fusion fusion = find_fusion(sum, side);
    struct range operands[] = {range_of_real(ranging, air_operand(fusion.product, 0)),
                               range_of_real(ranging, air_operand(fusion.product, 1)), other};
    bool subtracts = sum->op == AIR_FSUB;
    if (fusion.is_negated != (subtracts && side == 1))
        operands[0] = negated(ranging, operands[0]);
    if (subtracts && side == 0)
        operands[2] = negated(ranging, operands[2]);
    return at_corners(ranging,
                      &(struct air_value){.op = AIR_FMA, .type = sum->type, .operand_count = 3},
                      operands);
}

/* What a function such as fabs gives where its operands come nearest to 0. */
static struct range near_zero(struct ranging *ranging, const struct air_value *value,
                              const struct range *operands)
{
    struct range points[MOST_OPERANDS] = {0};
    for (unsigned i = 0; i < value->operand_count; i++) {
        struct air_value *point = operands[i].least;
        if (point && point != operands[i].most) {
            struct air_value *zero = air_float_constant(ranging->host.function, point->type, 0);
            point = combine(ranging, AIR_FMAX, point,
                            combine(ranging, AIR_FMIN, operands[i].most, zero));
        }
        points[i] = (struct range){point, point};
    }
    return at_corners(ranging, value, points);
}

/* Its operands' ranges are a few roundings wide, so away from 0 any function is nearly straight
   across them. */
static struct range range_of_invariant(struct ranging *ranging, struct air_value *value)
{
    struct range operands[MOST_OPERANDS] = {0};
    for (unsigned i = 0; i < value->operand_count; i++)
        operands[i] = range_of_real(ranging, air_operand(value, i));
    struct range range =
        joined(ranging, (struct range){value, value}, at_corners(ranging, value, operands));
    if (!air_is_float_sum(value))
        return loosened(ranging, value,
                        joined(ranging, range, near_zero(ranging, value, operands)));
    for (unsigned i = 0; i < value->operand_count; i++)
        if (may_be_regrouped(ranging->analysis, value))
            range = widened(ranging, range, operands[i]);
        else if (find_fusion(value, i).product)
            range = joined(ranging, range, range_if_fused(ranging, value, i, operands[!i]));
    return range;
}

/* A device may fuse where the host would not. */
static struct range range_of_sum(struct ranging *ranging, const struct air_value *sum,
                                 const struct range *operands)
{
    bool adds = sum->op == AIR_FADD;
    struct range range = {
        combine(ranging, sum->op, operands[0].least, adds ? operands[1].least : operands[1].most),
        combine(ranging, sum->op, operands[0].most, adds ? operands[1].most : operands[1].least)};
    for (unsigned i = 0; i < 2; i++)
        if (may_be_regrouped(ranging->analysis, sum) || air_operand(sum, i)->op == AIR_FMUL ||
            find_fusion(sum, i).product)
            range = widened(ranging, range, operands[i]);
    return range;
}

static struct range range_of_math(struct ranging *ranging, const struct air_value *call,
                                  struct range operand)
{
    struct air_function *function = ranging->host.function;
    if (call->number == MATH_sin || call->number == MATH_cos || call->number == MATH_tanh) {
        operand = (struct range){air_float_constant(function, call->type, -1),
                                 air_float_constant(function, call->type, 1)};
        return widened(ranging, operand, operand);
    }
    bool keeps_order = call->number == MATH_exp || call->number == MATH_log ||
                       call->number == MATH_log2 || call->number == MATH_log10 ||
                       call->number == MATH_round;
    operand = keeps_order ? at_ends(ranging, call, operand) : (struct range){0};
    return widened(ranging, operand, operand);
}

static struct range range_of_operation(struct ranging *ranging, const struct air_value *value)
{
    struct range operands[2] = {0};
    struct air_value *zero = air_float_constant(ranging->host.function, value->type, 0);
    for (unsigned i = 0; i < value->operand_count && i < 2; i++)
        operands[i] = range_of_real(ranging, air_operand(value, i));
    switch (value->op) {
    case AIR_FADD:
    case AIR_FSUB:
        return range_of_sum(ranging, value, operands);
    case AIR_FMUL:
        return loosened(ranging, value, at_corners(ranging, value, operands));
    case AIR_FDIV:
        return is_variant(ranging->analysis, air_operand(value, 1))
                   ? (struct range){0}
                   : loosened(ranging, value, at_corners(ranging, value, operands));
    case AIR_FMIN:
    case AIR_FMAX:
        return range_of_extreme(ranging, value, operands);
    case AIR_FNEG:
        return negated(ranging, operands[0]);
    case AIR_FABS:
        return (struct range){zero, largest_size(ranging, operands[0])};
    case AIR_SQRT:
        return (struct range){
            zero, loosened(ranging, value,
                           (struct range){zero, at_ends(ranging, value, operands[0]).most})
                      .most};
    case AIR_FLOOR:
    case AIR_CEIL:
    case AIR_FTRUNC:
    case AIR_RINT:
    case AIR_FCONVERT:
        return at_ends(ranging, value, operands[0]);
    case AIR_MATH:
        return range_of_math(ranging, value, operands[0]);
    default:
        return (struct range){0};
    }
}

static struct range range_of_leaf(struct ranging *ranging, struct air_value *leaf)
{
    return ranging->range_of_leaf ? ranging->range_of_leaf(ranging->context, leaf)
                                  : (struct range){0};
}

static struct range range_of_real(struct ranging *ranging, struct air_value *value)
{
    struct range range = {0};
    bool varies = is_variant(ranging->analysis, value);
    if (!varies && !rounds_freely(ranging->analysis, value))
        return (struct range){value, value};
    if (++ranging->steps > MOST_STEPS || !air_type_is_float(value->type))
        return range;
    if (!varies)
        return range_of_invariant(ranging, value);
    if (value->op == AIR_LOAD)
        range = range_of_leaf(ranging, value);
    else if (value->op == AIR_SITOF)
        range = at_ends(ranging, value, range_of_leaf(ranging, air_operand(value, 0)));
    else if (value->op == AIR_SELECT)
        range = range_of_select(ranging, value);
    else if (air_has(value, AIR_PURE) && !air_has(value, AIR_PINNED) && value->op != AIR_BITCAST &&
             value->op != AIR_UITOF)
        range = range_of_operation(ranging, value);
    if (ranging->conversion)
        assume_guards(ranging, &range, value);
    return range;
}

static struct air_value *converted_end(struct ranging *ranging, struct air_value *end)
{
    struct air_builder *host = &ranging->host;
    double limit = ranging->conversion->type == AIR_I32 ? 0x1p31 : 0x1p63;
    rely_on(ranging, air_binary(host, AIR_FLT, air_unary(host, AIR_FABS, end),
                                air_float_constant(host->function, end->type, limit)));
    return air_convert(host, AIR_FTOSI, AIR_I64, end);
}

struct range conversion_range(struct analysis *analysis, struct air_value *conversion,
                              leaf_ranger *range_of_leaf, void *context)
{
    struct air_function *function = analysis->function;
    struct ranging ranging = {analysis,   host_builder(analysis),
                              conversion, range_of_leaf,
                              context,    .is_valid = air_constant(function, AIR_I1, 1)};
    struct range range = is_variant(analysis, conversion)
                             ? range_of_real(&ranging, air_operand(conversion, 0))
                             : (struct range){0};
    if (!range.least || !range.most)
        return (struct range){0};
    range.least = converted_end(&ranging, range.least);
    range.most = converted_end(&ranging, range.most);
    uint64_t most = conversion->type == AIR_I32 ? INT32_MAX : INT64_MAX;
    return (struct range){air_select(&ranging.host, ranging.is_valid, range.least,
                                     air_constant(function, AIR_I64, ~most)),
                          air_select(&ranging.host, ranging.is_valid, range.most,
                                     air_constant(function, AIR_I64, most))};
}

struct range real_invariant_range(struct analysis *analysis, struct air_value *value)
{
    struct ranging ranging = {analysis, host_builder(analysis),
                              .is_valid = air_constant(analysis->function, AIR_I1, 1)};
    struct range range = range_of_real(&ranging, value);
    if (!range.least || !range.most)
        return (struct range){0};
    struct air_value *unknown = air_float_constant(analysis->function, value->type, NAN);
    return (struct range){air_select(&ranging.host, ranging.is_valid, range.least, unknown),
                          air_select(&ranging.host, ranging.is_valid, range.most, unknown)};
}
