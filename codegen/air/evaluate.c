#include "codegen/air/evaluate.h"

#include "codegen/math/complex-functions.h"

#include <math.h>
#include <stdlib.h>

static bool overflows(enum air_op op, enum air_type type, int64_t left, int64_t right)
{
    int64_t result;
    bool overflowed = op == AIR_ADD   ? __builtin_add_overflow(left, right, &result)
                      : op == AIR_SUB ? __builtin_sub_overflow(left, right, &result)
                                      : __builtin_mul_overflow(left, right, &result);
    return overflowed || air_signed(type, (uint64_t)result) != result;
}

static uint64_t divide(enum air_op op, enum air_type type, uint64_t left, uint64_t right)
{
    int64_t dividend = air_signed(type, left), divisor = air_signed(type, right);
    if (right == 0)
        return 0;
    if (op == AIR_UDIV || op == AIR_UREM)
        return op == AIR_UDIV ? left / right : left % right;
    if (divisor == -1)
        return op == AIR_SDIV ? -left : 0;
    return (uint64_t)(op == AIR_SDIV ? dividend / divisor : dividend % divisor);
}

/* Integer arithmetic and comparisons, on operands of `type`. */
static uint64_t evaluate_integers(enum air_op op, enum air_type type, uint64_t left, uint64_t right)
{
    int64_t signed_left = air_signed(type, left), signed_right = air_signed(type, right);
    unsigned shift = right % air_type_bits(type);
    // clang-format off
    switch (op) {
    case AIR_OFFSET:
    case AIR_ADD: return left + right;
    case AIR_SUB: return left - right;
    case AIR_MUL: return left * right;
    case AIR_AND: return left & right;
    case AIR_OR: return left | right;
    case AIR_XOR: return left ^ right;
    case AIR_SHL: return left << shift;
    case AIR_LSHR: return left >> shift;
    case AIR_ASHR: return (uint64_t)(signed_left >> shift);
    case AIR_SMIN: return signed_left < signed_right ? left : right;
    case AIR_SMAX: return signed_left > signed_right ? left : right;
    case AIR_UMIN: return left < right ? left : right;
    case AIR_UMAX: return left > right ? left : right;
    case AIR_EQ: return left == right;
    case AIR_NE: return left != right;
    case AIR_SLT: return signed_left < signed_right;
    case AIR_SLE: return signed_left <= signed_right;
    case AIR_ULT: return left < right;
    case AIR_ULE: return left <= right;
    default: return divide(op, type, left, right);
    }
    // clang-format on
}

/* A double has more than twice a float's digits, so rounding twice is harmless but for fma. */
static double evaluate_floats(enum air_op op, enum air_type type, const double *x)
{
    // clang-format off
    switch (op) {
    case AIR_FADD: return x[0] + x[1];
    case AIR_FSUB: return x[0] - x[1];
    case AIR_FMUL: return x[0] * x[1];
    case AIR_FDIV: return x[0] / x[1];
    case AIR_FMA:
        return type == AIR_F32 ? fmaf((float)x[0], (float)x[1], (float)x[2]) : fma(x[0], x[1], x[2]);
    case AIR_FMIN: return fmin(x[0], x[1]);
    case AIR_FMAX: return fmax(x[0], x[1]);
    case AIR_SQRT: return sqrt(x[0]);
    case AIR_FLOOR: return floor(x[0]);
    case AIR_CEIL: return ceil(x[0]);
    case AIR_FTRUNC: return trunc(x[0]);
    case AIR_RINT: return rint(x[0]);
    case AIR_FCONVERT: return x[0];
    default: abort();
    }
    // clang-format on
}

static uint64_t evaluate_on_floats(const struct air_value *value, const uint64_t *operands)
{
    double x[AIR_MOST_EVALUATED_OPERANDS] = {0};
    for (unsigned i = 0; i < value->operand_count; i++)
        x[i] = air_to_double(air_operand(value, i)->type, operands[i]);
    /* Widening would quieten a NaN, which the operations on signs must not. */
    uint64_t sign = UINT64_C(1) << (value->type == AIR_F32 ? 31 : 63);
    // clang-format off
    switch (value->op) {
    case AIR_FNEG: return operands[0] ^ sign;
    case AIR_FABS: return operands[0] & ~sign;
    case AIR_COPYSIGN: return (operands[0] & ~sign) | (operands[1] & sign);
    case AIR_FEQ: return x[0] == x[1];
    case AIR_FNE: return x[0] != x[1];
    case AIR_FLT: return x[0] < x[1];
    case AIR_FLE: return x[0] <= x[1];
    case AIR_FTOSI: return x[0] >= -0x1p63 && x[0] < 0x1p63 ? (uint64_t)(int64_t)x[0] : 0;
    case AIR_FTOUI: return x[0] > -1 && x[0] < 0x1p64 ? (uint64_t)x[0] : 0;
    case AIR_MATH:
        return air_from_double(value->type, math_evaluate(value->number, value->type, x[0], x[1]));
    case AIR_COMPLEX:
        return air_from_double(
            value->type, complex_evaluate(value->number / 2, value->number % 2, value->type, x));
    default: return air_from_double(value->type, evaluate_floats(value->op, value->type, x));
    }
    // clang-format on
}

static uint64_t wrap(bool is_signed, unsigned bits, uint64_t operand)
{
    uint64_t high = operand << (64 - bits);
    return is_signed ? (uint64_t)((int64_t)high >> (64 - bits)) : high >> (64 - bits);
}

static uint64_t evaluate_unary(const struct air_value *value, enum air_type from, uint64_t operand)
{
    int64_t as_signed = air_signed(from, operand);
    bool single = value->type == AIR_F32;
    switch (value->op) {
    case AIR_SWRAP:
    case AIR_UWRAP:
        return wrap(value->op == AIR_SWRAP, (unsigned)value->number, operand);
    case AIR_POPCOUNT:
        return (uint64_t)__builtin_popcountll(operand);
    case AIR_CLZ:
        return air_type_bits(from) - (operand ? 64 - (unsigned)__builtin_clzll(operand) : 0);
    case AIR_SEXT:
        return (uint64_t)as_signed;
    case AIR_SITOF:
        return air_from_double(value->type, single ? (float)as_signed : (double)as_signed);
    case AIR_UITOF:
        return air_from_double(value->type, single ? (float)operand : (double)operand);
    default:
        return operand;
    }
}

static uint64_t evaluate(const struct air_value *value, const uint64_t *operands)
{
    if (value->op == AIR_CONST)
        return value->number;
    if (value->op == AIR_SELECT)
        return operands[0] ? operands[1] : operands[2];
    enum air_type from = air_operand(value, 0)->type;
    if (air_type_is_float(from) && value->op != AIR_BITCAST)
        return evaluate_on_floats(value, operands);
    if (value->operand_count == 1)
        return evaluate_unary(value, from, operands[0]);
    return evaluate_integers(value->op, from, operands[0], operands[1]);
}

uint64_t air_evaluate(const struct air_value *value, const uint64_t *operands, bool *overflowed)
{
    enum air_type type = value->type;
    bool can_overflow = value->op == AIR_ADD || value->op == AIR_SUB || value->op == AIR_MUL;
    if (can_overflow && (value->flags & AIR_IS_CHECKED) &&
        overflows(value->op, type, air_signed(type, operands[0]), air_signed(type, operands[1])))
        *overflowed = true;
    return air_truncate(type, evaluate(value, operands));
}
