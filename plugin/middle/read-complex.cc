/* Complex numbers. In memory, and in a variable, each is a struct of two parts. */
#include "plugin/middle/reader.h"

extern "C" {
#include "codegen/math/complex-functions.h"
}

namespace accel
{
namespace
{

tree part_of(tree_code which, tree number)
{
    return fold_build1(which, TREE_TYPE(TREE_TYPE(number)), number);
}

} // namespace

complex_value apply_complex(air_builder *builder, unsigned function, unsigned flags,
                            const std::vector<air_value *> &operands)
{
    auto part = [&](bool is_imaginary) {
        air_value *call =
            air_add(builder, AIR_COMPLEX, operands[0]->type, operands.size(), operands.data());
        call->number = 2 * function + is_imaginary;
        call->flags = flags;
        call->text = complex_functions[function].name;
        return call;
    };
    return {part(false), part(true)};
}

air_value *reader::product_sum(tree_code code, air_value *first, air_value *first_factor,
                               air_value *second, air_value *second_factor)
{
    air_value *product = float_operation(MULT_EXPR, first, first_factor);
    return float_operation(code, product, float_operation(MULT_EXPR, second, second_factor));
}

/* As under -fcx-limited-range. */
complex_value reader::plain_quotient(complex_value z, complex_value w)
{
    air_value *norm = product_sum(PLUS_EXPR, w.x, w.x, w.y, w.y);
    return {float_operation(RDIV_EXPR, product_sum(PLUS_EXPR, z.x, w.x, z.y, w.y), norm),
            float_operation(RDIV_EXPR, product_sum(MINUS_EXPR, z.y, w.x, z.x, w.y), norm)};
}

/* As under -fcx-fortran-rules: Smith's method. Where the divisor's imaginary part is the larger,
   both numbers are first multiplied by -i. */
complex_value reader::quotient_by_slope(complex_value z, complex_value w)
{
    air_value *is_steep = air_binary(&m_builder, AIR_FLT, air_unary(&m_builder, AIR_FABS, w.x),
                                     air_unary(&m_builder, AIR_FABS, w.y));
    for (complex_value *number : {&z, &w})
        *number = {air_select(&m_builder, is_steep, number->y, number->x),
                   air_select(&m_builder, is_steep, air_unary(&m_builder, AIR_FNEG, number->x),
                              number->y)};
    air_value *slope = float_operation(RDIV_EXPR, w.y, w.x);
    auto with_sloped = [&](tree_code code, air_value *base, air_value *other) {
        return float_operation(code, base, float_operation(MULT_EXPR, other, slope));
    };
    air_value *divisor = with_sloped(PLUS_EXPR, w.x, w.y);
    return {float_operation(RDIV_EXPR, with_sloped(PLUS_EXPR, z.x, z.y), divisor),
            float_operation(RDIV_EXPR, with_sloped(MINUS_EXPR, z.y, z.x), divisor)};
}

complex_value reader::complex_binary(tree_code code, complex_value z, complex_value w)
{
    enum { LIMITED_RANGE, FORTRAN_RULES, C_RULES };
    int method = flag_complex_method;
    if (m_refused)
        return z;
    if (code != MULT_EXPR && code != RDIV_EXPR)
        return {float_operation(code, z.x, w.x), float_operation(code, z.y, w.y)};
    if (method == C_RULES && code == MULT_EXPR)
        return apply_complex(&m_builder, COMPLEX_multiply, contraction(), {z.x, z.y, w.x, w.y});
    if (method == C_RULES)
        return apply_complex(&m_builder, COMPLEX_divide, 0, {z.x, z.y, w.x, w.y});
    if (code == MULT_EXPR)
        return {product_sum(MINUS_EXPR, z.x, w.x, z.y, w.y),
                product_sum(PLUS_EXPR, z.x, w.y, z.y, w.x)};
    return method == FORTRAN_RULES ? quotient_by_slope(z, w) : plain_quotient(z, w);
}

complex_value reader::complex_operation(tree expression)
{
    tree_code code = TREE_CODE(expression);
    tree first = TREE_OPERAND(expression, 0);
    if (!COMPLEX_FLOAT_TYPE_P(TREE_TYPE(expression)))
        refuse("devices have no arithmetic on complex integers; use 'double _Complex'");
    complex_value z = complex_value_of(first);
    if (m_refused || code == PAREN_EXPR || CONVERT_EXPR_CODE_P(code))
        return z;
    if (code == CONJ_EXPR)
        return {z.x, float_operation(NEGATE_EXPR, z.y, nullptr)};
    return complex_binary(code, z,
                          BINARY_CLASS_P(expression) ? complex_value_of(TREE_OPERAND(expression, 1))
                                                     : complex_value{});
}

complex_value reader::complex_value_of(tree expression)
{
    if (TREE_CODE(expression) == COMPLEX_EXPR)
        return {value_of(TREE_OPERAND(expression, 0)), value_of(TREE_OPERAND(expression, 1))};
    if (UNARY_CLASS_P(expression) || BINARY_CLASS_P(expression))
        return complex_operation(expression);
    return {value_of(part_of(REALPART_EXPR, expression)),
            value_of(part_of(IMAGPART_EXPR, expression))};
}

void reader::store_complex(const place &to, tree type, complex_value value)
{
    tree part = TREE_TYPE(type);
    store(place_within(to, 0, part), part, value.x);
    store(place_within(to, static_cast<unsigned>(int_size_in_bytes(part)), part), part, value.y);
}

air_value *reader::complex_comparison(tree_code code, tree first, tree second)
{
    auto compare = [&](tree_code which) {
        return comparison(code, part_of(which, first), part_of(which, second));
    };
    air_value *across = compare(REALPART_EXPR);
    return air_binary(&m_builder, code == EQ_EXPR ? AIR_AND : AIR_OR, across,
                      compare(IMAGPART_EXPR));
}

} // namespace accel
