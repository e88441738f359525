#include "codegen/plan/interval.h"

#include "codegen/air/evaluate.h"

#include <sys/param.h>

struct bounds bounds_of_type(enum air_type type)
{
    if (type == AIR_I1)
        return (struct bounds){0, 1};
    return type == AIR_I32 ? (struct bounds){INT32_MIN, INT32_MAX}
                           : (struct bounds){INT64_MIN, INT64_MAX};
}

struct bounds bounds_of_bits(enum air_type type, uint64_t bits)
{
    int64_t number = type == AIR_I1 ? (int64_t)bits : air_signed(type, bits);
    return (struct bounds){number, number};
}

struct bounds bounds_join(struct bounds one, struct bounds other)
{
    return (struct bounds){MIN(one.least, other.least), MAX(one.most, other.most)};
}

bool bounds_are_exact(struct bounds bounds)
{
    return bounds.least == bounds.most;
}

/* An operation that rises or falls with each operand, with no wrapping around. */
static __int128 apply(enum air_op op, __int128 left, __int128 right)
{
    // clang-format off
    switch (op) {
    case AIR_ADD: return left + right;
    case AIR_SUB: return left - right;
    case AIR_MUL: return left * right;
    case AIR_SHL: return left * ((__int128)1 << right);
    case AIR_ASHR: case AIR_LSHR: return left >> right;
    case AIR_SDIV: case AIR_UDIV: return left / right;
    case AIR_SMIN: case AIR_UMIN: return MIN(left, right);
    case AIR_SMAX: case AIR_UMAX: return MAX(left, right);
    case AIR_SLT: case AIR_ULT: return left < right;
    case AIR_SLE: case AIR_ULE: return left <= right;
    case AIR_AND: return left & right;
    case AIR_OR: return left | right;
    case AIR_XOR: return left ^ right;
    default: return left;
    }
    // clang-format on
}

/* Whether `apply` gives the operation's extremes at the ends of these operands. */
static bool has_extremes_at_ends(const struct air_value *value, struct bounds left,
                                 struct bounds right)
{
    bool is_natural = left.least >= 0 && right.least >= 0;
    bool is_shift = right.least >= 0 && right.most < air_type_bits(value->type);
    // clang-format off
    switch (value->op) {
    case AIR_ADD: case AIR_SUB: case AIR_MUL: case AIR_SMIN: case AIR_SMAX:
    case AIR_SLT: case AIR_SLE: case AIR_SEXT: case AIR_TRUNC: return true;
    case AIR_UMIN: case AIR_UMAX: case AIR_ULT: case AIR_ULE: case AIR_ZEXT: return is_natural;
    case AIR_SHL: case AIR_ASHR: return is_shift;
    case AIR_LSHR: return is_shift && is_natural;
    case AIR_SDIV: return right.least > 0;
    case AIR_UDIV: return right.least > 0 && is_natural;
    case AIR_AND: case AIR_OR: case AIR_XOR: return value->type == AIR_I1;
    default: return false;
    }
    // clang-format on
}

static struct bounds from_ends(const struct air_value *value, struct bounds left,
                               struct bounds right)
{
    struct bounds all = bounds_of_type(value->type), found = {INT64_MAX, INT64_MIN};
    for (unsigned end = 0; end < 4; end++) {
        __int128 result =
            apply(value->op, end & 1 ? left.most : left.least, end & 2 ? right.most : right.least);
        if (result < all.least || result > all.most)
            return all;
        found = bounds_join(found, (struct bounds){(int64_t)result, (int64_t)result});
    }
    return found;
}

static struct bounds from_exact(const struct air_value *value, const struct bounds *operands)
{
    uint64_t bits[AIR_MOST_EVALUATED_OPERANDS];
    bool overflowed = false;
    for (unsigned i = 0; i < value->operand_count; i++)
        bits[i] = air_truncate(air_operand(value, i)->type, (uint64_t)operands[i].least);
    return bounds_of_bits(value->type, air_evaluate(value, bits, &overflowed));
}

static struct bounds of_remainder(struct bounds left, struct bounds right, bool is_signed,
                                  struct bounds all)
{
    if (right.least <= 0)
        return all;
    if (left.least < 0)
        return (struct bounds){is_signed ? 1 - right.most : 0, right.most - 1};
    if (bounds_are_exact(right) && left.least / right.least == left.most / right.least)
        return (struct bounds){left.least % right.least, left.most % right.least};
    return (struct bounds){0, MIN(left.most, right.most - 1)};
}

static struct bounds of_mask(struct bounds left, struct bounds mask, struct bounds all)
{
    if (mask.least < 0)
        return all;
    bool keeps_low_bits =
        bounds_are_exact(mask) && mask.most < all.most && (mask.most & (mask.most + 1)) == 0;
    return keeps_low_bits
               ? of_remainder(left, (struct bounds){mask.most + 1, mask.most + 1}, false, all)
               : (struct bounds){0, mask.most};
}

static struct bounds of_wrap(struct bounds operand, uint64_t bits, bool is_signed)
{
    int64_t most = (int64_t)((UINT64_C(1) << (bits - is_signed)) - 1);
    struct bounds room = {is_signed ? -most - 1 : 0, most};
    return operand.least >= room.least && operand.most <= room.most ? operand : room;
}

/* For the operations that neither rise nor fall throughout. */
static struct bounds from_kind(const struct air_value *value, struct bounds left,
                               struct bounds right)
{
    struct bounds all = bounds_of_type(value->type);
    bool are_apart = left.most < right.least || right.most < left.least;
    switch (value->op) {
    case AIR_SREM:
    case AIR_UREM:
        return of_remainder(left, right, value->op == AIR_SREM, all);
    case AIR_AND:
        return bounds_are_exact(left) ? of_mask(right, left, all) : of_mask(left, right, all);
    case AIR_SWRAP:
    case AIR_UWRAP:
        return value->number < air_type_bits(value->type)
                   ? of_wrap(left, value->number, value->op == AIR_SWRAP)
                   : all;
    case AIR_EQ:
    case AIR_NE:
        return are_apart ? bounds_of_bits(AIR_I1, value->op == AIR_NE) : all;
    default:
        return all;
    }
}

struct bounds bounds_evaluate(const struct air_value *value, const struct bounds *operands)
{
    if (value->op == AIR_SELECT)
        return bounds_are_exact(operands[0]) ? operands[operands[0].least ? 1 : 2]
                                             : bounds_join(operands[1], operands[2]);
    /* A device may round differently. */
    bool is_exact = !air_type_is_float(value->type);
    for (unsigned i = 0; i < value->operand_count; i++)
        is_exact &= bounds_are_exact(operands[i]);
    if (is_exact)
        return from_exact(value, operands);
    struct bounds left = operands[0], right = operands[value->operand_count - 1];
    return has_extremes_at_ends(value, left, right) ? from_ends(value, left, right)
                                                    : from_kind(value, left, right);
}
