/* The functions of the C library that AIR can express. They are known by name, which serves under
   -std=c89 and -fno-builtin too. */
#include "plugin/middle/reader.h"

extern "C" {
#include "codegen/math/complex-functions.h"
}

#include <cfgexpand.h>
#include <math.h>
#include <real.h>

namespace accel
{
namespace
{

using operands = std::vector<air_value *>;

/* The type of a function as letters: its result, a colon, and its parameters. */
enum : char {
    REAL = 'r',
    INTEGER = 'i',
    COMPLEX = 'c',
    NOTHING = 'v',
    TO_REAL = 'R',
    TO_INTEGER = 'I',
    OTHER = '?'
};

struct recipe {
    const char *signature;
    /* Takes the arguments that are numbers. Gives the result, then what each pointer receives.
       A complex number counts as two. */
    operands (*cook)(air_builder *builder, const operands &given);
};

const std::map<std::string, air_op> instructions = {
    {"sqrt", AIR_SQRT},   {"fabs", AIR_FABS},      {"fmin", AIR_FMIN},        {"fmax", AIR_FMAX},
    {"floor", AIR_FLOOR}, {"ceil", AIR_CEIL},      {"trunc", AIR_FTRUNC},     {"rint", AIR_RINT},
    {"fma", AIR_FMA},     {"nearbyint", AIR_RINT}, {"copysign", AIR_COPYSIGN}};

air_value *apply(air_builder *builder, math_function function, const operands &given)
{
    air_value *call = air_add(builder, AIR_MATH, given[0]->type, given.size(), given.data());
    call->number = function;
    call->text = math_functions[function].name;
    return call;
}

air_value *number_like(air_builder *builder, const air_value *model, double number)
{
    return air_float_constant(builder->function, model->type, number);
}

air_value *equals(air_builder *builder, air_value *x, double number)
{
    return air_binary(builder, AIR_FEQ, x, number_like(builder, x, number));
}

air_value *is_finite(air_builder *builder, air_value *x)
{
    return air_binary(builder, AIR_FLT, air_unary(builder, AIR_FABS, x),
                      number_like(builder, x, HUGE_VAL));
}

air_value *integer(air_builder *builder, int number)
{
    return air_constant(builder->function, AIR_I32, static_cast<uint32_t>(number));
}

/* No exponent beyond the limit changes the result, and a float holds those within it. */
operands cook_ldexp(air_builder *builder, const operands &given)
{
    const int limit = 1 << 16;
    air_value *exponent = air_binary_constant(builder, AIR_SMIN, given[1], limit);
    exponent = air_binary_constant(builder, AIR_SMAX, exponent, -limit);
    return {apply(builder, MATH_ldexp,
                  {given[0], air_convert(builder, AIR_SITOF, given[0]->type, exponent)})};
}

operands cook_ilogb(air_builder *builder, const operands &given)
{
    air_value *exponent = apply(builder, MATH_logb, given);
    air_value *special = air_select(builder, equals(builder, exponent, HUGE_VAL),
                                    integer(builder, INT_MAX), integer(builder, FP_ILOGBNAN));
    special =
        air_select(builder, equals(builder, given[0], 0), integer(builder, FP_ILOGB0), special);
    return {air_select(builder, is_finite(builder, exponent),
                       air_convert(builder, AIR_FTOSI, AIR_I32, exponent), special)};
}

operands cook_frexp(air_builder *builder, const operands &given)
{
    air_value *below = apply(builder, MATH_logb, given);
    air_value *exponent = air_convert(builder, AIR_FTOSI, AIR_I32, below);
    exponent = air_select(builder, is_finite(builder, below),
                          air_binary_constant(builder, AIR_ADD, exponent, 1), integer(builder, 0));
    air_value *shift = air_binary(builder, AIR_SUB, integer(builder, 0), exponent);
    return {cook_ldexp(builder, {given[0], shift})[0], exponent};
}

operands cook_modf(air_builder *builder, const operands &given)
{
    air_value *x = given[0], *whole = air_unary(builder, AIR_FTRUNC, x);
    air_value *fraction =
        air_select(builder, air_binary(builder, AIR_FEQ, x, whole), number_like(builder, x, 0),
                   air_binary(builder, AIR_FSUB, x, whole));
    return {air_binary(builder, AIR_COPYSIGN, fraction, x), whole};
}

operands cook_sincos(air_builder *builder, const operands &given)
{
    return {nullptr, apply(builder, MATH_sin, given), apply(builder, MATH_cos, given)};
}

template <air_op rounding> operands cook_whole(air_builder *builder, const operands &given)
{
    return {air_convert(builder, AIR_FTOSI, AIR_I64, air_unary(builder, rounding, given[0]))};
}

operands cook_cexpi(air_builder *builder, const operands &given)
{
    return {apply(builder, MATH_cos, given), apply(builder, MATH_sin, given)};
}

operands cook_cabs(air_builder *builder, const operands &given)
{
    return {apply(builder, MATH_hypot, given)};
}

operands cook_carg(air_builder *builder, const operands &given)
{
    return {apply(builder, MATH_atan2, {given[1], given[0]})};
}

operands cook_conj(air_builder *builder, const operands &given)
{
    return {given[0], air_unary(builder, AIR_FNEG, given[1])};
}

template <size_t index> operands cook_part(air_builder *, const operands &given)
{
    return {given[index]};
}

/* Like the host's, the quotient is that of what is left after taking out multiples of 8 y. */
operands cook_remquo(air_builder *builder, const operands &given)
{
    air_value *x = given[0], *y = given[1], *rest = apply(builder, MATH_remainder, given);
    air_value *eightfold = air_binary(builder, AIR_FMUL, y, number_like(builder, y, 8));
    air_value *ratio = air_binary(builder, AIR_FDIV, apply(builder, MATH_fmod, {x, eightfold}), y);
    ratio = air_binary(builder, AIR_FSUB, ratio, air_binary(builder, AIR_FDIV, rest, y));
    return {rest, cook_whole<AIR_RINT>(builder, {ratio})[0]};
}

operands cook_lround(air_builder *builder, const operands &given)
{
    return {air_convert(builder, AIR_FTOSI, AIR_I64, apply(builder, MATH_round, given))};
}

/* Squares are common, and a product is both faster and correctly rounded. */
operands cook_pow(air_builder *builder, const operands &given)
{
    if (given[1] == number_like(builder, given[0], 2))
        return {air_binary(builder, AIR_FMUL, given[0], given[0])};
    return {apply(builder, MATH_pow, given)};
}

/* GCC itself rewrites calls into cexpi, ifloor and their like. */
const std::map<std::string, recipe> recipes = {{"ldexp", {"r:ri", cook_ldexp}},
                                               {"scalbn", {"r:ri", cook_ldexp}},
                                               {"scalbln", {"r:ri", cook_ldexp}},
                                               {"ilogb", {"i:r", cook_ilogb}},
                                               {"frexp", {"r:rI", cook_frexp}},
                                               {"modf", {"r:rR", cook_modf}},
                                               {"pow", {"r:rr", cook_pow}},
                                               {"sincos", {"v:rRR", cook_sincos}},
                                               {"remquo", {"r:rrI", cook_remquo}},
                                               {"cexpi", {"c:r", cook_cexpi}},
                                               {"cabs", {"r:c", cook_cabs}},
                                               {"carg", {"r:c", cook_carg}},
                                               {"conj", {"c:c", cook_conj}},
                                               {"creal", {"r:c", cook_part<0>}},
                                               {"cimag", {"r:c", cook_part<1>}},
                                               {"iround", {"i:r", cook_lround}},
                                               {"lround", {"i:r", cook_lround}},
                                               {"llround", {"i:r", cook_lround}},
                                               {"irint", {"i:r", cook_whole<AIR_RINT>}},
                                               {"lrint", {"i:r", cook_whole<AIR_RINT>}},
                                               {"llrint", {"i:r", cook_whole<AIR_RINT>}},
                                               {"ifloor", {"i:r", cook_whole<AIR_FLOOR>}},
                                               {"lfloor", {"i:r", cook_whole<AIR_FLOOR>}},
                                               {"llfloor", {"i:r", cook_whole<AIR_FLOOR>}},
                                               {"iceil", {"i:r", cook_whole<AIR_CEIL>}},
                                               {"lceil", {"i:r", cook_whole<AIR_CEIL>}},
                                               {"llceil", {"i:r", cook_whole<AIR_CEIL>}}};

char letter_for(tree type, tree real)
{
    if (POINTER_TYPE_P(type)) {
        tree target = TYPE_MAIN_VARIANT(TREE_TYPE(type));
        return target == real ? TO_REAL : target == integer_type_node ? TO_INTEGER : OTHER;
    }
    if (TREE_CODE(type) == COMPLEX_TYPE)
        return TYPE_MAIN_VARIANT(TREE_TYPE(type)) == real ? COMPLEX : OTHER;
    if (TREE_CODE(type) == INTEGER_TYPE && TYPE_PRECISION(type) >= 32 && TYPE_PRECISION(type) <= 64)
        return INTEGER;
    return VOID_TYPE_P(type) ? NOTHING : useless_type_conversion_p(real, type) ? REAL : OTHER;
}

/* GIMPLE drops casts between pointers, so a prototype knows better than the arguments. */
std::string signature_of(const gcall *call, tree real)
{
    std::string letters = {letter_for(gimple_call_return_type(call), real), ':'};
    tree declared = TYPE_ARG_TYPES(gimple_call_fntype(call));
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        letters +=
            letter_for(declared ? TREE_VALUE(declared) : TREE_TYPE(gimple_call_arg(call, i)), real);
        declared = declared ? TREE_CHAIN(declared) : NULL_TREE;
    }
    return letters;
}

operands compute_complex(air_builder *builder, const std::string &name, const operands &given)
{
    for (unsigned i = 0; i < COMPLEX_FUNCTION_COUNT; i++) {
        if (name != complex_functions[i].name ||
            given.size() != complex_operand_count(static_cast<complex_function>(i)))
            continue;
        complex_value result = apply_complex(builder, i, 0, given);
        return {result.x, result.y};
    }
    return {};
}

/* Empty unless `name` is a function of <math.h> or <complex.h> with this signature and these
 * operands. */
operands compute(air_builder *builder, const std::string &name, const std::string &signature,
                 const operands &given)
{
    if (auto found = recipes.find(name); found != recipes.end())
        return signature == found->second.signature ? found->second.cook(builder, given)
                                                    : operands{};
    if (signature == "c:c" || signature == "c:cc")
        return compute_complex(builder, name, given);
    if (signature != "r:" + std::string(given.size(), REAL))
        return {};
    auto found = instructions.find(name);
    if (found != instructions.end() && strlen(air_ops[found->second].signature) == signature.size())
        return {air_compute(builder, found->second, given[0]->type, 0, given.size(), given.data())};
    for (int i = 0; i < MATH_FUNCTION_COUNT; i++) {
        auto function = static_cast<math_function>(i);
        if (name == math_functions[i].name && given.size() == math_operand_count(function))
            return {apply(builder, function, given)};
    }
    return {};
}

/* Where each value that `compute` gives belongs; null if nowhere. */
std::vector<tree> targets_of(const gcall *call, const std::string &signature, tree real)
{
    tree result = gimple_call_lhs(call);
    std::vector<tree> targets = {result};
    if (signature[0] == COMPLEX)
        targets = {result ? build1(REALPART_EXPR, real, result) : NULL_TREE,
                   result ? build1(IMAGPART_EXPR, real, result) : NULL_TREE};
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        char letter = signature[i + strlen("r:")];
        tree type = letter == TO_REAL ? real : integer_type_node;
        if (letter == TO_REAL || letter == TO_INTEGER)
            targets.push_back(fold_build2(MEM_REF, type, gimple_call_arg(call, i),
                                          build_int_cst(build_pointer_type(type), 0)));
    }
    return targets;
}

} // namespace

std::vector<air_value *> reader::math_operands(gcall *call, const std::string &signature)
{
    operands given;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        char letter = signature[i + strlen("r:")];
        if (letter == COMPLEX) {
            complex_value z = complex_value_of(gimple_call_arg(call, i));
            given.insert(given.end(), {z.x, z.y});
        } else if (letter == REAL || letter == INTEGER) {
            given.push_back(value_of(gimple_call_arg(call, i)));
        }
    }
    return given;
}

bool reader::read_math_call(gcall *call, const std::string &name)
{
    tree real = TYPE_MAIN_VARIANT(TREE_TYPE(gimple_call_arg(call, 0)));
    if (TREE_CODE(real) == COMPLEX_TYPE)
        real = TYPE_MAIN_VARIANT(TREE_TYPE(real));
    bool is_single = real == float_type_node;
    if (is_single ? name.back() != 'f' : real != double_type_node)
        return false;
    std::string stem = name.substr(0, name.size() - is_single);
    std::string signature = signature_of(call, real);
    /* A device does not set signgam. */
    if (signature.find(OTHER) != std::string::npos ||
        (stem == "lgamma" && symtab_node::get_for_asmname(get_identifier("signgam"))))
        return false;

    operands results = compute(&m_builder, stem, signature, math_operands(call, signature));
    std::vector<tree> targets = targets_of(call, signature, real);
    for (air_value *result : results)
        if (result->op == AIR_SQRT || result->op == AIR_MATH)
            result->flags |= regrouping();
    for (size_t i = results.size(); i-- > 0;)
        store_result(targets[i], results[i]);
    return !results.empty();
}

void reader::store_result(tree target, air_value *value)
{
    if (!target)
        return;
    tree type = TREE_TYPE(target);
    if (INTEGRAL_TYPE_P(type))
        value = air_resize(&m_builder, type_of(type), true, value);
    store(locate(target), type, value);
}

/* div and its like. */
bool reader::read_division(gcall *call)
{
    tree record = gimple_call_return_type(call), target = gimple_call_lhs(call);
    if (TREE_CODE(record) != RECORD_TYPE || gimple_call_num_args(call) != 2)
        return false;
    if (!target)
        return true;
    std::map<tree, air_value *> results;
    for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field))
        results[field] = operate(
            id_equal(DECL_NAME(field), "quot") ? TRUNC_DIV_EXPR : TRUNC_MOD_EXPR, TREE_TYPE(field),
            gimple_call_arg(call, 0), gimple_call_arg(call, 1), NULL_TREE);
    for (tree field = TYPE_FIELDS(record); field; field = DECL_CHAIN(field))
        store_result(build3(COMPONENT_REF, TREE_TYPE(field), target, field, NULL_TREE),
                     results[field]);
    return true;
}

/* The functions that belong to no family. Null for any other. */
air_value *reader::plain_function(gcall *call, const std::string &name)
{
    static const std::set<std::string> hints = {"expect", "expect_with_probability",
                                                "assume_aligned", "prefetch"};
    static const std::set<std::string> magnitudes = {"abs", "labs", "llabs", "imaxabs"};
    unsigned count = gimple_call_num_args(call);
    tree type = gimple_call_return_type(call), first = gimple_call_arg(call, 0);
    bool keeps_type = useless_type_conversion_p(type, TREE_TYPE(first));
    if (hints.count(name) && fndecl_built_in_p(gimple_call_fndecl(call)))
        return value_of(first);
    if (magnitudes.count(name) && count == 1 && keeps_type)
        return operate(ABS_EXPR, type, first, NULL_TREE, NULL_TREE);
    if (tree direction = plain_direction(call))
        return apply(&m_builder, MATH_nextafter, {value_of(first), aim_toward(first, direction)});
    if ((name != "signbit" && name != "signbitf") || count != 1)
        return nullptr;
    air_value *value = value_of(first);
    value = air_convert(&m_builder, AIR_BITCAST, value->type == AIR_F32 ? AIR_I32 : AIR_I64, value);
    return air_resize(&m_builder, AIR_I32, false,
                      air_binary_constant(&m_builder, AIR_SLT, value, 0));
}

bool reader::read_library_call(gcall *call, const std::string &name)
{
    tree callee = gimple_call_fndecl(call);
    /* The user may have an `iround` of their own in another file. */
    if (gimple_call_num_args(call) == 0 ||
        !(fndecl_built_in_p(callee) || DECL_IN_SYSTEM_HEADER(callee)))
        return false;
    if (name == "div" || name == "ldiv" || name == "lldiv" || name == "imaxdiv")
        return read_division(call);
    for (auto family : {&reader::plain_function, &reader::bit_function, &reader::string_function})
        if (air_value *value = (this->*family)(call, name)) {
            store_result(gimple_call_lhs(call), value);
            return true;
        }
    return read_math_call(call, name);
}

} // namespace accel
