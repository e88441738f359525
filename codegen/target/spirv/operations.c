/* Arithmetic and conversions are SPIR-V's own, and the rest comes from OpenCL.std. */
#include "codegen/target/spirv/operations.h"

#include "codegen/math/functions.h"
#include "codegen/target/spirv/memory.h"
#include "codegen/target/target.h"

#include <spirv/unified1/OpenCL.std.h>

enum { MOST_OPERANDS = 3 };

/* These take the same operands as in AIR. */
static const SpvOp plain_ops[AIR_OP_COUNT] = {
    [AIR_ADD] = SpvOpIAdd,
    [AIR_SUB] = SpvOpISub,
    [AIR_MUL] = SpvOpIMul,
    [AIR_SDIV] = SpvOpSDiv,
    [AIR_UDIV] = SpvOpUDiv,
    [AIR_SREM] = SpvOpSRem,
    [AIR_UREM] = SpvOpUMod,
    [AIR_AND] = SpvOpBitwiseAnd,
    [AIR_OR] = SpvOpBitwiseOr,
    [AIR_XOR] = SpvOpBitwiseXor,
    [AIR_FADD] = SpvOpFAdd,
    [AIR_FSUB] = SpvOpFSub,
    [AIR_FMUL] = SpvOpFMul,
    [AIR_FDIV] = SpvOpFDiv,
    [AIR_FNEG] = SpvOpFNegate,
    [AIR_EQ] = SpvOpIEqual,
    [AIR_NE] = SpvOpINotEqual,
    [AIR_SLT] = SpvOpSLessThan,
    [AIR_SLE] = SpvOpSLessThanEqual,
    [AIR_ULT] = SpvOpULessThan,
    [AIR_ULE] = SpvOpULessThanEqual,
    [AIR_FEQ] = SpvOpFOrdEqual,
    [AIR_FNE] = SpvOpFUnordNotEqual,
    [AIR_FLT] = SpvOpFOrdLessThan,
    [AIR_FLE] = SpvOpFOrdLessThanEqual,
    [AIR_SELECT] = SpvOpSelect,
    [AIR_SEXT] = SpvOpSConvert,
    [AIR_ZEXT] = SpvOpUConvert,
    [AIR_TRUNC] = SpvOpUConvert,
    [AIR_SITOF] = SpvOpConvertSToF,
    [AIR_UITOF] = SpvOpConvertUToF,
    [AIR_FCONVERT] = SpvOpFConvert,
    [AIR_BITCAST] = SpvOpBitcast,
};

static const SpvOp logical_ops[AIR_OP_COUNT] = {
    [AIR_AND] = SpvOpLogicalAnd,
    [AIR_OR] = SpvOpLogicalOr,
    [AIR_XOR] = SpvOpLogicalNotEqual,
};

/* None of these is acos, whose number is 0. */
static const enum OpenCLstd_Entrypoints library_ops[AIR_OP_COUNT] = {
    [AIR_SMIN] = OpenCLstd_SMin,         [AIR_SMAX] = OpenCLstd_SMax,
    [AIR_UMIN] = OpenCLstd_UMin,         [AIR_UMAX] = OpenCLstd_UMax,
    [AIR_POPCOUNT] = OpenCLstd_Popcount, [AIR_CLZ] = OpenCLstd_Clz,
    [AIR_FMA] = OpenCLstd_Fma,           [AIR_FMIN] = OpenCLstd_Fmin,
    [AIR_FMAX] = OpenCLstd_Fmax,         [AIR_COPYSIGN] = OpenCLstd_Copysign,
    [AIR_FABS] = OpenCLstd_Fabs,         [AIR_SQRT] = OpenCLstd_Sqrt,
    [AIR_FLOOR] = OpenCLstd_Floor,       [AIR_CEIL] = OpenCLstd_Ceil,
    [AIR_FTRUNC] = OpenCLstd_Trunc,      [AIR_RINT] = OpenCLstd_Rint,
};

static const enum OpenCLstd_Entrypoints math_ops[] = {
    [MATH_exp] = OpenCLstd_Exp,
    [MATH_exp2] = OpenCLstd_Exp2,
    [MATH_exp10] = OpenCLstd_Exp10,
    [MATH_expm1] = OpenCLstd_Expm1,
    [MATH_log] = OpenCLstd_Log,
    [MATH_log2] = OpenCLstd_Log2,
    [MATH_log10] = OpenCLstd_Log10,
    [MATH_log1p] = OpenCLstd_Log1p,
    [MATH_pow] = OpenCLstd_Pow,
    [MATH_cbrt] = OpenCLstd_Cbrt,
    [MATH_hypot] = OpenCLstd_Hypot,
    [MATH_sin] = OpenCLstd_Sin,
    [MATH_cos] = OpenCLstd_Cos,
    [MATH_tan] = OpenCLstd_Tan,
    [MATH_asin] = OpenCLstd_Asin,
    [MATH_acos] = OpenCLstd_Acos,
    [MATH_atan] = OpenCLstd_Atan,
    [MATH_atan2] = OpenCLstd_Atan2,
    [MATH_sinh] = OpenCLstd_Sinh,
    [MATH_cosh] = OpenCLstd_Cosh,
    [MATH_tanh] = OpenCLstd_Tanh,
    [MATH_asinh] = OpenCLstd_Asinh,
    [MATH_acosh] = OpenCLstd_Acosh,
    [MATH_atanh] = OpenCLstd_Atanh,
    [MATH_erf] = OpenCLstd_Erf,
    [MATH_erfc] = OpenCLstd_Erfc,
    [MATH_lgamma] = OpenCLstd_Lgamma,
    [MATH_tgamma] = OpenCLstd_Tgamma,
    [MATH_fmod] = OpenCLstd_Fmod,
    [MATH_remainder] = OpenCLstd_Remainder,
    [MATH_round] = OpenCLstd_Round,
    [MATH_fdim] = OpenCLstd_Fdim,
    [MATH_ldexp] = OpenCLstd_Ldexp,
    [MATH_logb] = OpenCLstd_Logb,
    [MATH_nextafter] = OpenCLstd_Nextafter,
};
_Static_assert(sizeof math_ops / sizeof *math_ops == MATH_FUNCTION_COUNT, "a function is missing");

struct operation {
    struct module *module;
    const struct air_value *value;
    SpvId type, operands[MOST_OPERANDS];
};

static SpvId compute(const struct operation *operation, SpvOp op, struct words operands)
{
    return module_compute(operation->module, op, operation->type, operands);
}

static SpvId constant(const struct operation *operation, uint64_t bits)
{
    return module_constant(operation->module, operation->value->type, bits);
}

static SpvId call_library(const struct operation *operation, enum OpenCLstd_Entrypoints function)
{
    const SpvId *operands = operation->operands;
    struct words call =
        WORDS(operation->module->math_set, function, operands[0], operands[1], operands[2]);
    call.count = 2 + operation->value->operand_count;
    return compute(operation, SpvOpExtInst, call);
}

/* It may have moved out of its guard, and a plain one is undefined out of range. */
static SpvId convert_to_integer(struct module *module, SpvOp op, enum air_type type, SpvId number)
{
    SpvId result = module_compute(module, op, module_type(module, type), WORDS(number));
    module_emit(module, SECTION_DECORATIONS, SpvOpDecorate,
                WORDS(result, SpvDecorationSaturatedConversion));
    return result;
}

static SpvId call_math(struct operation *operation)
{
    uint64_t function = operation->value->number;
    if (math_functions[function].shape == MATH_SCALING)
        operation->operands[1] = convert_to_integer(operation->module, SpvOpConvertFToS, AIR_I32,
                                                    operation->operands[1]);
    return call_library(operation, math_ops[function]);
}

/* SPIR-V leaves a shift by the width or more undefined. */
static SpvId shift(const struct operation *operation, SpvOp op)
{
    const struct air_value *amount = air_operand(operation->value, 1);
    uint64_t mask = air_type_bits(amount->type) - 1;
    SpvId masked = amount->op == AIR_CONST
                       ? constant(operation, amount->number & mask)
                       : compute(operation, SpvOpBitwiseAnd,
                                 WORDS(operation->operands[1], constant(operation, mask)));
    return compute(operation, op, WORDS(operation->operands[0], masked));
}

static SpvId wrap(const struct operation *operation, SpvOp shift_back)
{
    const struct air_value *value = operation->value;
    SpvId spare = constant(operation, air_type_bits(value->type) - value->number);
    SpvId raised = compute(operation, SpvOpShiftLeftLogical, WORDS(operation->operands[0], spare));
    return compute(operation, shift_back, WORDS(raised, spare));
}

/* SPIR-V refuses to convert a type to itself, and a truth to anything. */
static SpvId convert(const struct operation *operation)
{
    const struct air_value *value = operation->value;
    enum air_type from = air_operand(value, 0)->type;
    if (from == value->type)
        return operation->operands[0];
    if (from == AIR_I1)
        return compute(
            operation, SpvOpSelect,
            WORDS(operation->operands[0], constant(operation, 1), constant(operation, 0)));
    return compute(operation, plain_ops[value->op], WORDS(operation->operands[0]));
}

static SpvId find_input(struct module *module, SpvBuiltIn input, SpvId type)
{
    for (unsigned i = 0; i < module->inputs.count; i++)
        if (module->input_kinds.items[i] == input)
            return module->inputs.items[i];
    SpvId variable = module_add_variable(module, SpvStorageClassInput, type);
    module_emit(module, SECTION_DECORATIONS, SpvOpDecorate,
                WORDS(variable, SpvDecorationBuiltIn, input));
    module_emit(module, SECTION_DECORATIONS, SpvOpDecorate, WORDS(variable, SpvDecorationConstant));
    VECTOR_PUSH(module->arena, module->inputs, variable);
    VECTOR_PUSH(module->arena, module->input_kinds, input);
    return variable;
}

static SpvId read_coordinate(const struct operation *operation, SpvBuiltIn input)
{
    struct module *module = operation->module;
    SpvId size = module_type(module, AIR_I64);
    SpvId triple = module_declare(module, SpvOpTypeVector, 0, WORDS(size, 3));
    SpvId all = module_compute(module, SpvOpLoad, triple, WORDS(find_input(module, input, triple)));
    SpvId one = module_compute(module, SpvOpCompositeExtract, size,
                               WORDS(all, (uint32_t)operation->value->number));
    return compute(operation, SpvOpUConvert, WORDS(one));
}

static SpvId write_by_table(const struct operation *operation)
{
    const struct air_value *value = operation->value;
    if (library_ops[value->op])
        return call_library(operation, library_ops[value->op]);
    bool is_logical = value->type == AIR_I1 && logical_ops[value->op];
    return compute(operation, (is_logical ? logical_ops : plain_ops)[value->op],
                   (struct words){value->operand_count, operation->operands});
}

bool target_spirv_has(const struct air_value *value)
{
    // clang-format off
    switch (value->op) {
    case AIR_LOAD: case AIR_STORE: return has_memory_operation(value);
    case AIR_BARRIER: case AIR_SHL: case AIR_LSHR: case AIR_ASHR: case AIR_SWRAP: case AIR_UWRAP:
    case AIR_MATH: case AIR_BITCAST: case AIR_FTOSI: case AIR_FTOUI: case AIR_PART: case AIR_THREAD:
    case AIR_GROUP: case AIR_GROUPS: return true;
    default: return library_ops[value->op] || plain_ops[value->op];
    }
    // clang-format on
}

SpvId write_operation(struct module *module, const struct air_value *value)
{
    if (air_is_access(value) || value->op == AIR_BARRIER)
        return write_memory_operation(module, value);
    struct operation operation = {module, value, .type = module_type(module, value->type)};
    for (unsigned i = 0; i < value->operand_count; i++)
        operation.operands[i] = module_value(module, air_operand(value, i));
    // clang-format off
    switch (value->op) {
    case AIR_SHL: return shift(&operation, SpvOpShiftLeftLogical);
    case AIR_LSHR: return shift(&operation, SpvOpShiftRightLogical);
    case AIR_ASHR: return shift(&operation, SpvOpShiftRightArithmetic);
    case AIR_SWRAP: return wrap(&operation, SpvOpShiftRightArithmetic);
    case AIR_UWRAP: return wrap(&operation, SpvOpShiftRightLogical);
    case AIR_MATH: return call_math(&operation);
    case AIR_ZEXT: case AIR_FCONVERT: case AIR_BITCAST: return convert(&operation);
    case AIR_FTOSI: return convert_to_integer(module, SpvOpConvertFToS, value->type, *operation.operands);
    case AIR_FTOUI: return convert_to_integer(module, SpvOpConvertFToU, value->type, *operation.operands);
    case AIR_PART: return module_compute(module, SpvOpCompositeExtract, operation.type, WORDS(*operation.operands, (uint32_t)value->number));
    case AIR_THREAD: return read_coordinate(&operation, SpvBuiltInLocalInvocationId);
    case AIR_GROUP: return read_coordinate(&operation, SpvBuiltInWorkgroupId);
    case AIR_GROUPS: return read_coordinate(&operation, SpvBuiltInNumWorkgroups);
    default: return write_by_table(&operation);
    }
    // clang-format on
}
