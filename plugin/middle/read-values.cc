/* Arithmetic, comparisons and conversions, with the meaning that GCC gives them. */
#include "plugin/middle/checks.h"
#include "plugin/middle/reader.h"

#include <attribs.h>
#include <internal-fn.h>
#include <real.h>

namespace accel
{
namespace
{

bool is_signed(tree type)
{
    return !TYPE_UNSIGNED(type);
}

uint64_t float_bits(tree number)
{
    long words[2] = {0, 0};
    real_to_target(words, TREE_REAL_CST_PTR(number), TYPE_MODE(TREE_TYPE(number)));
    return static_cast<uint32_t>(words[0]) | uint64_t{static_cast<uint32_t>(words[1])} << 32;
}

struct integer_operation {
    tree_code code;
    air_op if_signed, if_unsigned;
    bool may_leave_range;
};

const integer_operation integer_operations[] = {
    {PLUS_EXPR, AIR_ADD, AIR_ADD, true},         {MINUS_EXPR, AIR_SUB, AIR_SUB, true},
    {POINTER_DIFF_EXPR, AIR_SUB, AIR_SUB, true}, {MULT_EXPR, AIR_MUL, AIR_MUL, true},
    {TRUNC_DIV_EXPR, AIR_SDIV, AIR_UDIV, true},  {EXACT_DIV_EXPR, AIR_SDIV, AIR_UDIV, true},
    {TRUNC_MOD_EXPR, AIR_SREM, AIR_UREM, false}, {LSHIFT_EXPR, AIR_SHL, AIR_SHL, true},
    {RSHIFT_EXPR, AIR_ASHR, AIR_LSHR, false},    {BIT_AND_EXPR, AIR_AND, AIR_AND, false},
    {BIT_IOR_EXPR, AIR_OR, AIR_OR, false},       {BIT_XOR_EXPR, AIR_XOR, AIR_XOR, false},
    {MIN_EXPR, AIR_SMIN, AIR_UMIN, false},       {MAX_EXPR, AIR_SMAX, AIR_UMAX, false}};

/* A narrow unsigned value is never negative, and analysis reads signed operations best. */
bool acts_signed(tree type, const air_value *value)
{
    return is_signed(type) || TYPE_PRECISION(type) < air_type_bits(value->type);
}

} // namespace

air_type reader::type_of(tree type)
{
    if (!is_scalar_type(type)) {
        refuse(is_host_type(type) ? lack_of(type)
               : TREE_CODE(type) == NULLPTR_TYPE
                   ? "'nullptr_t' is not handled yet; use a pointer"
                   : "this use of a complex number is not handled yet");
        return AIR_I64;
    }
    if (POINTER_TYPE_P(type))
        return AIR_PTR;
    if (SCALAR_FLOAT_TYPE_P(type))
        return TYPE_PRECISION(type) == 32 ? AIR_F32 : AIR_F64;
    return TYPE_PRECISION(type) <= 32 ? AIR_I32 : AIR_I64;
}

air_value *reader::normalised(tree type, air_value *value)
{
    if (!INTEGRAL_TYPE_P(type) || m_refused)
        return value;
    return air_wrap(&m_builder, is_signed(type), TYPE_PRECISION(type), value);
}

air_value *reader::unhandled(tree_code code, air_type type)
{
    refuse(std::string("the operation '") + get_tree_code_name(code) + "' is not handled yet");
    return constant(type, 0);
}

air_value *reader::converted(tree to, tree from, air_value *value)
{
    air_type type = type_of(to);
    if (m_refused)
        return constant(type, 0);
    if (air_type_is_float(type)) {
        air_op op = air_type_is_float(value->type) ? AIR_FCONVERT
                    : acts_signed(from, value)     ? AIR_SITOF
                                                   : AIR_UITOF;
        return air_convert(&m_builder, op, type, value);
    }
    if (type == AIR_PTR && value->type == AIR_PTR)
        return value;
    if (air_type_is_float(value->type)) {
        /* As on the host, an unsigned int goes by way of a signed long. */
        bool is_plain = is_signed(to) || TYPE_PRECISION(to) != 32;
        bool is_huge = !is_signed(to) && TYPE_PRECISION(to) == 64;
        value = air_convert(&m_builder, is_huge ? AIR_FTOUI : AIR_FTOSI, is_plain ? type : AIR_I64,
                            value);
        return normalised(to, air_resize(&m_builder, type, true, value));
    }
    bool extends_sign = acts_signed(from, value);
    value = air_resize(&m_builder, type == AIR_PTR ? AIR_I64 : type, extends_sign, value);
    if (type == AIR_PTR)
        return air_convert(&m_builder, AIR_BITCAST, AIR_PTR, value);
    bool is_same = TYPE_PRECISION(to) == TYPE_PRECISION(from) && is_signed(to) == is_signed(from);
    return is_same ? value : normalised(to, value);
}

air_value *reader::integer_unary(tree_code code, tree type, air_value *operand)
{
    if (code == BIT_NOT_EXPR)
        return TYPE_PRECISION(type) == 1 && !is_signed(type)
                   ? air_binary_constant(&m_builder, AIR_XOR, operand, 1)
                   : normalised(type, air_binary(&m_builder, AIR_SUB, constant(operand->type, -1),
                                                 operand));
    air_value *zero = constant(operand->type, 0);
    if (code == NEGATE_EXPR)
        return integer_binary(MINUS_EXPR, type, zero, operand);
    if (code != ABS_EXPR && code != ABSU_EXPR)
        return unhandled(code, operand->type);
    air_value *operands[] = {zero, operand};
    unsigned flags = must_fit(type) ? AIR_IS_FITS : 0;
    air_value *negated = air_compute(&m_builder, AIR_SUB, operand->type, flags, 2, operands);
    return normalised(type, air_binary(&m_builder, AIR_SMAX, operand, negated));
}

/* A callee may have options of its own. */
bool reader::must_fit(tree type) const
{
    return TYPE_OVERFLOW_UNDEFINED(type) && !opt_for_fn(m_frame->source->decl, flag_wrapv);
}

air_value *reader::rotated(tree_code code, tree type, air_value *left, air_value *right)
{
    unsigned width = TYPE_PRECISION(type);
    air_value *bits = air_wrap(&m_builder, false, width, left);
    air_value *rest = air_binary(&m_builder, AIR_SUB, constant(left->type, width), right);
    air_value *high = air_binary(&m_builder, AIR_SHL, bits, code == LROTATE_EXPR ? right : rest);
    air_value *low = air_binary(&m_builder, AIR_LSHR, bits, code == LROTATE_EXPR ? rest : right);
    return normalised(type, air_binary(&m_builder, AIR_OR, high, low));
}

air_value *reader::integer_binary(tree_code code, tree type, air_value *left, air_value *right)
{
    if (code == POINTER_PLUS_EXPR)
        return air_binary(&m_builder, AIR_OFFSET, left, right);
    air_type result = type_of(type), computed = result == AIR_PTR ? AIR_I64 : result;
    air_value *operands[] = {air_resize(&m_builder, computed, true, left),
                             air_resize(&m_builder, computed, true, right)};
    if (code == LROTATE_EXPR || code == RROTATE_EXPR)
        return rotated(code, type, operands[0], operands[1]);
    for (const integer_operation &operation : integer_operations) {
        if (operation.code != code)
            continue;
        air_op op = acts_signed(type, operands[0]) ? operation.if_signed : operation.if_unsigned;
        bool fits = (op == AIR_ADD || op == AIR_SUB || op == AIR_MUL) && must_fit(type);
        air_value *value =
            air_compute(&m_builder, op, computed, fits ? AIR_IS_FITS : 0, 2, operands);
        value = air_convert(&m_builder, AIR_BITCAST, result, value);
        return operation.may_leave_range ? normalised(type, value) : value;
    }
    return unhandled(code, result);
}

unsigned reader::contraction() const
{
    bool contracts = opt_for_fn(m_frame->source->decl, flag_fp_contract_mode) == FP_CONTRACT_FAST;
    return contracts ? AIR_IS_CONTRACT : 0;
}

/* The flag for a sum that the host's code may fuse. A function may have a target of its own. */
unsigned reader::host_fusion(air_type type) const
{
    if (!contraction())
        return 0;
    tree real = type == AIR_F32 ? float_type_node : double_type_node;
    bool has_fma = direct_internal_fn_supported_p(IFN_FMA, real, OPTIMIZE_FOR_BOTH);
    for (const frame *each = m_frame; each; each = each->caller) {
        tree function = each->source->decl, target = DECL_FUNCTION_SPECIFIC_TARGET(function);
        has_fma |= (target && target != target_option_default_node) ||
                   lookup_attribute("target_clones", DECL_ATTRIBUTES(function));
    }
    return has_fma ? AIR_IS_ROUGH : 0;
}

/* A function that is inlined may take on its caller's options. */
unsigned reader::regrouping() const
{
    for (const frame *each = m_frame; each; each = each->caller) {
        tree function = each->source->decl;
        if (opt_for_fn(function, flag_unsafe_math_optimizations) ||
            opt_for_fn(function, flag_associative_math) ||
            opt_for_fn(function, flag_reciprocal_math))
            return AIR_IS_FAST_MATH;
    }
    return 0;
}

air_value *reader::float_operation(tree_code code, air_value *left, air_value *right)
{
    static const std::map<tree_code, air_op> operations = {
        {PLUS_EXPR, AIR_FADD},   {MINUS_EXPR, AIR_FSUB}, {MULT_EXPR, AIR_FMUL},
        {RDIV_EXPR, AIR_FDIV},   {MIN_EXPR, AIR_FMIN},   {MAX_EXPR, AIR_FMAX},
        {NEGATE_EXPR, AIR_FNEG}, {ABS_EXPR, AIR_FABS}};
    auto found = operations.find(code);
    if (found == operations.end())
        return unhandled(code, left->type);
    bool may_fuse = code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR;
    unsigned flags = may_fuse ? contraction() | regrouping() : code == RDIV_EXPR ? regrouping() : 0;
    if (code == PLUS_EXPR || code == MINUS_EXPR)
        flags |= host_fusion(left->type);
    air_value *operands[] = {left, right};
    return air_compute(&m_builder, found->second, left->type, flags, right ? 2 : 1, operands);
}

air_value *reader::float_comparison(tree_code code, air_value *left, air_value *right)
{
    static const std::map<tree_code, tree_code> negations = {
        {UNLT_EXPR, GE_EXPR}, {UNLE_EXPR, GT_EXPR},   {UNGT_EXPR, LE_EXPR},
        {UNGE_EXPR, LT_EXPR}, {UNEQ_EXPR, LTGT_EXPR}, {ORDERED_EXPR, UNORDERED_EXPR}};
    auto either = [&](air_value *one, air_value *other) {
        return air_binary(&m_builder, AIR_OR, one, other);
    };
    switch (code) {
    case EQ_EXPR:
    case NE_EXPR:
        return air_binary(&m_builder, code == EQ_EXPR ? AIR_FEQ : AIR_FNE, left, right);
    case LT_EXPR:
    case LE_EXPR:
        return air_binary(&m_builder, code == LT_EXPR ? AIR_FLT : AIR_FLE, left, right);
    case GT_EXPR:
    case GE_EXPR:
        return air_binary(&m_builder, code == GT_EXPR ? AIR_FLT : AIR_FLE, right, left);
    case LTGT_EXPR:
        return either(float_comparison(LT_EXPR, left, right),
                      float_comparison(GT_EXPR, left, right));
    case UNORDERED_EXPR:
        return either(float_comparison(NE_EXPR, left, left),
                      float_comparison(NE_EXPR, right, right));
    default:
        return air_not(&m_builder, float_comparison(negations.at(code), left, right));
    }
}

air_value *reader::comparison(tree_code code, tree first, tree second)
{
    if (is_host_type(TREE_TYPE(first)))
        return air_resize(&m_builder, AIR_I1, false, opaque({digest_of(first), digest_of(second)}));
    if (TREE_CODE(TREE_TYPE(first)) == COMPLEX_TYPE)
        return complex_comparison(code, first, second);
    air_value *left = value_of(first), *right = value_of(second);
    if (m_refused)
        return constant(AIR_I1, 0);
    if (air_type_is_float(left->type))
        return float_comparison(code, left, right);
    if (left->type == AIR_PTR || right->type == AIR_PTR) {
        left = air_resize(&m_builder, AIR_I64, false, left);
        right = air_resize(&m_builder, AIR_I64, false, right);
    }
    if (code == EQ_EXPR || code == NE_EXPR)
        return air_binary(&m_builder, code == EQ_EXPR ? AIR_EQ : AIR_NE, left, right);
    if (code == GT_EXPR || code == GE_EXPR)
        std::swap(left, right);
    bool is_strict = code == LT_EXPR || code == GT_EXPR;
    if (acts_signed(TREE_TYPE(first), left))
        return air_binary(&m_builder, is_strict ? AIR_SLT : AIR_SLE, left, right);
    return air_binary(&m_builder, is_strict ? AIR_ULT : AIR_ULE, left, right);
}

air_value *reader::operate(tree_code code, tree type, tree first, tree second, tree third)
{
    air_type result = type_of(type);
    if (TREE_CODE_CLASS(code) == tcc_comparison)
        return air_resize(&m_builder, result, false, comparison(code, first, second));
    air_value *left = value_of(first), *right = second ? value_of(second) : nullptr;
    if (m_refused)
        return constant(result, 0);
    if (CONVERT_EXPR_CODE_P(code) || code == FLOAT_EXPR || code == FIX_TRUNC_EXPR ||
        code == PAREN_EXPR || code == NON_LVALUE_EXPR)
        return converted(type, TREE_TYPE(first), left);
    if (code == COND_EXPR)
        return air_select(&m_builder, air_resize(&m_builder, AIR_I1, false, left), right,
                          value_of(third));
    if (third)
        return unhandled(code, result);
    if (air_type_is_float(result))
        return float_operation(code, left, right);
    return right ? integer_binary(code, type, left, right) : integer_unary(code, type, left);
}

air_value *reader::value_of(tree expression)
{
    tree type = TREE_TYPE(expression);
    tree_code code = TREE_CODE(expression);
    air_type result = type_of(type);
    if (m_refused)
        return constant(result, 0);
    if (code == INTEGER_CST)
        return air_constant(m_function, result, TREE_INT_CST_LOW(expression));
    if (code == REAL_CST)
        return air_constant(m_function, result, float_bits(expression));
    if (code == ADDR_EXPR)
        return locate(TREE_OPERAND(expression, 0)).pointer;
    if (code == SSA_NAME && m_reads_clause && is_gimple_assign(SSA_NAME_DEF_STMT(expression)))
        return assigned_value(as_a<gassign *>(SSA_NAME_DEF_STMT(expression)));
    if (code == SSA_NAME && m_reads_clause && counted_pointer(SSA_NAME_DEF_STMT(expression)))
        return value_of(counted_pointer(SSA_NAME_DEF_STMT(expression)));
    if (is_variable(expression) || REFERENCE_CLASS_P(expression))
        return load(locate(expression), type);
    if (!UNARY_CLASS_P(expression) && !BINARY_CLASS_P(expression) &&
        !COMPARISON_CLASS_P(expression))
        return unhandled(code, result);
    return operate(code, type, TREE_OPERAND(expression, 0),
                   UNARY_CLASS_P(expression) ? NULL_TREE : TREE_OPERAND(expression, 1), NULL_TREE);
}

air_value *reader::assigned_value(const gassign *statement)
{
    tree type = TREE_TYPE(gimple_assign_lhs(statement)), first = gimple_assign_rhs1(statement);
    if (gimple_assign_single_p(statement))
        return converted(type, TREE_TYPE(first), value_of(first));
    return operate(gimple_assign_rhs_code(statement), type, first, gimple_assign_rhs2(statement),
                   gimple_assign_rhs3(statement));
}

} // namespace accel
