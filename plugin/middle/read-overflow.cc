/* __builtin_add_overflow and its like. They compute in 128 bits, and test whether the result's own
   type holds that number. */
#include "plugin/middle/reader.h"

namespace accel
{
namespace
{

struct long_pair {
    air_value *high, *low;
};

long_pair extended(air_builder *builder, bool is_signed, air_value *value)
{
    air_value *low = air_resize(builder, AIR_I64, is_signed, value);
    return {is_signed ? air_binary_constant(builder, AIR_ASHR, low, 63)
                      : air_constant(builder->function, AIR_I64, 0),
            low};
}

air_value *high_half_of_product(air_builder *builder, air_value *x, air_value *y)
{
    auto high = [&](air_value *whole) { return air_binary_constant(builder, AIR_LSHR, whole, 32); };
    auto low = [&](air_value *whole) { return air_wrap(builder, false, 32, whole); };
    auto multiply_add = [&](air_value *one, air_value *other, air_value *carry) {
        return air_binary(builder, AIR_ADD, air_binary(builder, AIR_MUL, one, other), carry);
    };
    air_value *lowest = air_binary(builder, AIR_MUL, low(x), low(y));
    air_value *middle = multiply_add(high(x), low(y), high(lowest));
    air_value *other_middle = multiply_add(low(x), high(y), low(middle));
    return multiply_add(high(x), high(y),
                        air_binary(builder, AIR_ADD, high(middle), high(other_middle)));
}

long_pair combined(air_builder *builder, air_op op, long_pair x, long_pair y)
{
    air_value *low = air_binary(builder, op, x.low, y.low);
    if (op == AIR_MUL) {
        air_value *crossed = air_binary(builder, AIR_ADD, air_binary(builder, op, x.high, y.low),
                                        air_binary(builder, op, x.low, y.high));
        return {air_binary(builder, AIR_ADD, high_half_of_product(builder, x.low, y.low), crossed),
                low};
    }
    air_value *carry = op == AIR_ADD ? air_binary(builder, AIR_ULT, low, x.low)
                                     : air_binary(builder, AIR_ULT, x.low, y.low);
    return {air_binary(builder, op, air_binary(builder, op, x.high, y.high),
                       air_resize(builder, AIR_I64, false, carry)),
            low};
}

} // namespace

/* GCC gives the two answers as the parts of a complex integer. */
bool reader::read_overflow_test(gcall *call)
{
    static const std::map<internal_fn, air_op> operations = {
        {IFN_ADD_OVERFLOW, AIR_ADD}, {IFN_SUB_OVERFLOW, AIR_SUB}, {IFN_MUL_OVERFLOW, AIR_MUL}};
    auto found = operations.find(gimple_call_internal_fn(call));
    tree target = gimple_call_lhs(call);
    if (found == operations.end() || !target)
        return found != operations.end();
    auto operand = [&](unsigned index) {
        tree argument = gimple_call_arg(call, index);
        return extended(&m_builder, !TYPE_UNSIGNED(TREE_TYPE(argument)), value_of(argument));
    };
    tree type = TREE_TYPE(TREE_TYPE(target));
    long_pair first = operand(0), exact = combined(&m_builder, found->second, first, operand(1));
    air_value *result = converted(type, long_long_unsigned_type_node, exact.low);
    long_pair kept = extended(&m_builder, !TYPE_UNSIGNED(type), result);
    air_value *differs =
        air_binary(&m_builder, AIR_OR, air_binary(&m_builder, AIR_NE, kept.high, exact.high),
                   air_binary(&m_builder, AIR_NE, kept.low, exact.low));
    store_complex(locate(target), TREE_TYPE(target),
                  {result, air_resize(&m_builder, result->type, false, differs)});
    return true;
}

} // namespace accel
