/* Floating-point operations fold only on constants, since few identities survive NaN and signed
   zeros. Integer ones are brought to the few shapes that analysis looks for. */
#include "codegen/air/fold.h"

#include "codegen/air/evaluate.h"

struct air_value *air_negated(const struct air_value *value)
{
    bool negates =
        value->op == AIR_XOR && value->type == AIR_I1 && air_is_constant(air_operand(value, 1), 1);
    return negates ? air_operand(value, 0) : NULL;
}

static struct air_value *fold_constants(struct air_builder *builder, const struct air_value *value)
{
    uint64_t operands[AIR_MOST_EVALUATED_OPERANDS] = {0};
    for (unsigned i = 0; i < value->operand_count; i++) {
        if (air_operand(value, i)->op != AIR_CONST)
            return NULL;
        operands[i] = air_operand(value, i)->number;
    }
    bool overflowed = false;
    uint64_t bits = air_evaluate(value, operands, &overflowed);
    return overflowed ? NULL : air_constant(builder->function, value->type, bits);
}

/* x + a + b as x + (a + b). */
static struct air_value *fold_sum_of_constants(struct air_builder *builder,
                                               const struct air_value *value)
{
    struct air_value *inner = air_operand(value, 0), *outer_term = air_operand(value, 1);
    if (inner->op != AIR_ADD || outer_term->op != AIR_CONST || inner->flags != value->flags ||
        air_operand(inner, 1)->op != AIR_CONST)
        return NULL;
    struct air_value *terms[] = {air_operand(inner, 1), outer_term};
    struct air_value sum = {.op = AIR_ADD,
                            .type = value->type,
                            .flags = value->flags ? AIR_IS_CHECKED : 0,
                            .operand_count = 2,
                            .operands = terms};
    struct air_value *operands[] = {air_operand(inner, 0), fold_constants(builder, &sum)};
    return operands[1] ? air_compute(builder, AIR_ADD, value->type, value->flags, 2, operands)
                       : NULL;
}

static struct air_value *fold_difference(struct air_builder *builder, const struct air_value *value)
{
    struct air_value *left = air_operand(value, 0), *right = air_operand(value, 1);
    if (left == right)
        return air_constant(builder->function, value->type, 0);
    if (left->op == AIR_ADD && air_operand(left, 0) == right)
        return air_operand(left, 1);
    if (left->op == AIR_ADD && air_operand(left, 1) == right)
        return air_operand(left, 0);
    if (right->op != AIR_CONST)
        return NULL;
    struct air_value *operands[] = {left,
                                    air_constant(builder->function, value->type, -right->number)};
    if (operands[1] == right)
        return right->number ? NULL : left;
    return air_compute(builder, AIR_ADD, value->type, value->flags, 2, operands);
}

static struct air_value *fold_not(struct air_builder *builder, struct air_value *condition)
{
    static const enum air_op opposites[AIR_OP_COUNT] = {
        [AIR_EQ] = AIR_NE,   [AIR_NE] = AIR_EQ,   [AIR_SLT] = AIR_SLE, [AIR_SLE] = AIR_SLT,
        [AIR_ULT] = AIR_ULE, [AIR_ULE] = AIR_ULT, [AIR_FEQ] = AIR_FNE, [AIR_FNE] = AIR_FEQ};
    enum air_op opposite = opposites[condition->op];
    if (opposite == AIR_CONST)
        return air_negated(condition);
    return air_binary(builder, opposite, air_operand(condition, 1), air_operand(condition, 0));
}

/* The condition that `value` is the 0 or 1 of, or null. */
static struct air_value *widened_condition(const struct air_value *value)
{
    bool widens = value->op == AIR_ZEXT && air_operand(value, 0)->type == AIR_I1;
    return widens ? air_operand(value, 0) : NULL;
}

static struct air_value *fold_logic(struct air_builder *builder, const struct air_value *value)
{
    struct air_value *left = air_operand(value, 0), *right = air_operand(value, 1);
    bool is_and = value->op == AIR_AND, is_xor = value->op == AIR_XOR;
    if (air_is_constant(right, 0))
        return is_and ? right : left;
    if (air_is_constant(right, -1) && !is_xor)
        return is_and ? left : right;
    if (left == right)
        return is_xor ? air_constant(builder->function, value->type, 0) : left;
    if (air_negated(value))
        return fold_not(builder, left);
    if (air_negated(left) == right || air_negated(right) == left)
        return air_constant(builder->function, AIR_I1, !is_and);
    struct air_value *one = widened_condition(left), *other = widened_condition(right);
    if (air_is_constant(right, 1))
        other = air_constant(builder->function, AIR_I1, 1);
    if (!one || !other)
        return NULL;
    return air_convert(builder, AIR_ZEXT, value->type, air_binary(builder, value->op, one, other));
}

/* Whether `value` is one of two constants, by a condition. */
static bool split_choice(struct air_builder *builder, const struct air_value *value,
                         struct air_value *parts[3])
{
    if (widened_condition(value)) {
        parts[0] = widened_condition(value);
        parts[1] = air_constant(builder->function, value->type, 1);
        parts[2] = air_constant(builder->function, value->type, 0);
        return true;
    }
    if (value->op != AIR_SELECT)
        return false;
    for (unsigned i = 0; i < 3; i++)
        parts[i] = air_operand(value, i);
    return parts[1]->op == AIR_CONST && parts[2]->op == AIR_CONST;
}

static struct air_value *fold_comparison(struct air_builder *builder, const struct air_value *value)
{
    struct air_value *left = air_operand(value, 0), *right = air_operand(value, 1), *choice[3];
    enum air_op op = value->op;
    if (left == right)
        return air_constant(builder->function, AIR_I1,
                            op == AIR_EQ || op == AIR_SLE || op == AIR_ULE);
    if (right->op != AIR_CONST || !split_choice(builder, left, choice))
        return NULL;
    return air_select(builder, choice[0], air_binary(builder, op, choice[1], right),
                      air_binary(builder, op, choice[2], right));
}

static struct air_value *fold_extreme(struct air_builder *builder, const struct air_value *test,
                                      struct air_value *if_true, struct air_value *if_false)
{
    bool is_signed = test->op == AIR_SLT || test->op == AIR_SLE;
    if (!is_signed && test->op != AIR_ULT && test->op != AIR_ULE)
        return NULL;
    struct air_value *lesser = air_operand(test, 0), *greater = air_operand(test, 1);
    if (if_true == lesser && if_false == greater)
        return air_binary(builder, is_signed ? AIR_SMIN : AIR_UMIN, lesser, greater);
    if (if_true == greater && if_false == lesser)
        return air_binary(builder, is_signed ? AIR_SMAX : AIR_UMAX, lesser, greater);
    return NULL;
}

static struct air_value *fold_logical_select(struct air_builder *builder, struct air_value *test,
                                             struct air_value *if_true, struct air_value *if_false)
{
    if (if_true->op == AIR_CONST)
        return if_true->number ? air_binary(builder, AIR_OR, test, if_false)
                               : air_binary(builder, AIR_AND, air_not(builder, test), if_false);
    if (if_false->op == AIR_CONST)
        return if_false->number ? air_binary(builder, AIR_OR, air_not(builder, test), if_true)
                                : air_binary(builder, AIR_AND, test, if_true);
    return NULL;
}

static bool compares(const struct air_value *test, const struct air_value *one,
                     const struct air_value *other)
{
    if (air_ops[test->op].signature[0] != 'b')
        return false;
    const struct air_value *left = air_operand(test, 0), *right = air_operand(test, 1);
    return (left == one && right == other) || (left == other && right == one);
}

/* `guard && x > m ? x : m` as `guard ? (x > m ? x : m) : m`, which shows the maximum. */
static struct air_value *fold_guarded_extreme(struct air_builder *builder,
                                              const struct air_value *test,
                                              struct air_value *if_true, struct air_value *if_false)
{
    for (unsigned i = 0; i < 2; i++)
        if (compares(air_operand(test, i), if_true, if_false))
            return air_select(builder, air_operand(test, 1 - i),
                              air_select(builder, air_operand(test, i), if_true, if_false),
                              if_false);
    return NULL;
}

/* A choice between two places in one region, as a choice of offset. */
static struct air_value *fold_pointer_select(struct air_builder *builder, struct air_value *test,
                                             struct air_value *if_true, struct air_value *if_false)
{
    struct air_value *regions[] = {if_true, if_false}, *offsets[2];
    for (unsigned i = 0; i < 2; i++) {
        bool is_moved = regions[i]->op == AIR_OFFSET;
        offsets[i] =
            is_moved ? air_operand(regions[i], 1) : air_constant(builder->function, AIR_I64, 0);
        regions[i] = is_moved ? air_operand(regions[i], 0) : regions[i];
    }
    if (regions[0] != regions[1])
        return NULL;
    return air_binary(builder, AIR_OFFSET, regions[0],
                      air_select(builder, test, offsets[0], offsets[1]));
}

static struct air_value *fold_select(struct air_builder *builder, const struct air_value *value)
{
    struct air_value *test = air_operand(value, 0);
    struct air_value *if_true = air_operand(value, 1), *if_false = air_operand(value, 2);
    if (test->op == AIR_CONST || if_true == if_false)
        return air_is_constant(test, 0) ? if_false : if_true;
    if (air_negated(test))
        return air_select(builder, air_negated(test), if_false, if_true);
    if (value->type == AIR_I1)
        return fold_logical_select(builder, test, if_true, if_false);
    if (value->type == AIR_PTR)
        return fold_pointer_select(builder, test, if_true, if_false);
    struct air_value *guarded =
        test->op == AIR_AND ? fold_guarded_extreme(builder, test, if_true, if_false) : NULL;
    if (guarded || air_type_is_float(value->type))
        return guarded;
    if (air_is_constant(if_true, 1) && air_is_constant(if_false, 0))
        return air_convert(builder, AIR_ZEXT, value->type, test);
    if (air_is_constant(if_true, 0) && air_is_constant(if_false, 1))
        return air_convert(builder, AIR_ZEXT, value->type, air_not(builder, test));
    struct air_value *extreme = fold_extreme(builder, test, if_true, if_false);
    return extreme || value->type != AIR_I64 ? extreme : air_factor_select(builder, value);
}

/* How many low bits of `value` may be set. */
static uint64_t unsigned_width(const struct air_value *value)
{
    if (widened_condition(value))
        return 1;
    if (value->op == AIR_LOAD)
        return 8 * value->number;
    return value->op == AIR_UWRAP ? value->number : air_type_bits(value->type);
}

static struct air_value *fold_wrap(struct air_builder *builder, const struct air_value *value)
{
    struct air_value *operand = air_operand(value, 0);
    bool is_signed = value->op == AIR_SWRAP;
    if (value->number >= air_type_bits(value->type) ||
        unsigned_width(operand) + is_signed <= value->number ||
        (is_signed && operand->op == AIR_SWRAP && operand->number <= value->number))
        return operand;
    if (air_has(operand, AIR_NARROWS) && operand->number >= value->number)
        return air_wrap(builder, is_signed, (unsigned)value->number, air_operand(operand, 0));
    return NULL;
}

static struct air_value *fold_resize(struct air_builder *builder, const struct air_value *value)
{
    struct air_value *operand = air_operand(value, 0);
    if (operand->type == value->type)
        return operand;
    if (widened_condition(operand))
        return air_convert(builder, AIR_ZEXT, value->type, widened_condition(operand));
    bool undoes_extension =
        value->op == AIR_TRUNC && (operand->op == AIR_SEXT || operand->op == AIR_ZEXT);
    bool undoes_truncation =
        value->op == AIR_SEXT && operand->op == AIR_TRUNC && (operand->flags & AIR_IS_FITS);
    return undoes_extension || undoes_truncation ? air_operand(operand, 0) : NULL;
}

static struct air_value *fold_bitcast(struct air_builder *builder, const struct air_value *value)
{
    struct air_value *operand = air_operand(value, 0);
    if (operand->type == value->type)
        return operand;
    if (operand->op == AIR_BITCAST)
        return air_convert(builder, AIR_BITCAST, value->type, air_operand(operand, 0));
    if (operand->op != AIR_OFFSET || value->type != AIR_I64)
        return NULL;
    return air_binary(builder, AIR_ADD,
                      air_resize(builder, AIR_I64, false, air_operand(operand, 0)),
                      air_operand(operand, 1));
}

static struct air_value *fold_offset(struct air_builder *builder, const struct air_value *value)
{
    struct air_value *pointer = air_operand(value, 0), *bytes = air_operand(value, 1);
    if (air_is_constant(bytes, 0))
        return pointer;
    if (pointer->op != AIR_OFFSET)
        return NULL;
    return air_binary(builder, AIR_OFFSET, air_operand(pointer, 0),
                      air_binary(builder, AIR_ADD, air_operand(pointer, 1), bytes));
}

static struct air_value *fold_binary(struct air_builder *builder, const struct air_value *value)
{
    struct air_value *left = air_operand(value, 0), *right = air_operand(value, 1);
    switch (value->op) {
    case AIR_ADD:
        return air_is_constant(right, 0) ? left : fold_sum_of_constants(builder, value);
    case AIR_SUB:
        return fold_difference(builder, value);
    case AIR_MUL:
        return air_is_constant(right, 0) ? right : air_is_constant(right, 1) ? left : NULL;
    case AIR_SDIV:
    case AIR_UDIV:
        return air_is_constant(right, 1) ? left : NULL;
    case AIR_SHL:
    case AIR_LSHR:
    case AIR_ASHR:
        return air_is_constant(right, 0) ? left : NULL;
    case AIR_AND:
    case AIR_OR:
    case AIR_XOR:
        return fold_logic(builder, value);
    case AIR_SMIN:
    case AIR_SMAX:
    case AIR_UMIN:
    case AIR_UMAX:
        return left == right ? left : NULL;
    case AIR_OFFSET:
        return fold_offset(builder, value);
    default:
        return value->type == AIR_I1 && !air_type_is_float(left->type)
                   ? fold_comparison(builder, value)
                   : NULL;
    }
}

struct air_value *air_fold(struct air_builder *builder, struct air_value *value)
{
    if (value->operand_count == 0)
        return NULL;
    struct air_value *constant = fold_constants(builder, value);
    if (constant)
        return constant;
    struct air_value *first = air_operand(value, 0);
    if (air_has(value, AIR_COMMUTES) && first->op == AIR_CONST) {
        value->operands[0] = air_operand(value, 1);
        value->operands[1] = first;
    }
    switch (value->op) {
    case AIR_SELECT:
        return fold_select(builder, value);
    case AIR_SWRAP:
    case AIR_UWRAP:
        return fold_wrap(builder, value);
    case AIR_SEXT:
    case AIR_ZEXT:
    case AIR_TRUNC:
        return fold_resize(builder, value);
    case AIR_BITCAST:
        return fold_bitcast(builder, value);
    default:
        return value->operand_count == 2 ? fold_binary(builder, value) : NULL;
    }
}
