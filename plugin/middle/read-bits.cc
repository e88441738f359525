/* GCC's built-in functions on the bits of an integer. */
#include "plugin/middle/reader.h"

namespace accel
{
namespace
{

air_value *ones(air_builder *builder, air_value *x)
{
    return air_unary(builder, AIR_POPCOUNT, x);
}

air_value *parity(air_builder *builder, air_value *x)
{
    return air_binary_constant(builder, AIR_AND, ones(builder, x), 1);
}

air_value *leading_zeros(air_builder *builder, air_value *x)
{
    return air_unary(builder, AIR_CLZ, x);
}

air_value *less_one(air_builder *builder, air_value *x)
{
    return air_binary_constant(builder, AIR_ADD, x, -1);
}

air_value *trailing_zeros(air_builder *builder, air_value *x)
{
    air_value *inverse = air_binary_constant(builder, AIR_XOR, x, -1);
    return ones(builder, air_binary(builder, AIR_AND, inverse, less_one(builder, x)));
}

air_value *first_set(air_builder *builder, air_value *x)
{
    return air_select(builder, air_binary_constant(builder, AIR_EQ, x, 0), x,
                      ones(builder, air_binary(builder, AIR_XOR, x, less_one(builder, x))));
}

air_value *redundant_sign_bits(air_builder *builder, air_value *x)
{
    air_value *signs = air_binary_constant(builder, AIR_ASHR, x, air_type_bits(x->type) - 1);
    return less_one(builder, leading_zeros(builder, air_binary(builder, AIR_XOR, x, signs)));
}

air_value *swapped_bytes(air_builder *builder, air_value *x, unsigned bits)
{
    air_value *result = air_constant(builder->function, x->type, 0);
    for (unsigned shift = 0; shift < bits; shift += 8) {
        air_value *byte =
            air_wrap(builder, false, 8, air_binary_constant(builder, AIR_LSHR, x, shift));
        result = air_binary(builder, AIR_OR, result,
                            air_binary_constant(builder, AIR_SHL, byte, bits - 8 - shift));
    }
    return result;
}

/* Each also has versions whose names end in l and ll. */
const std::map<std::string, air_value *(*)(air_builder *, air_value *)> counts = {
    {"popcount", ones},      {"parity", parity}, {"clz", leading_zeros},
    {"ctz", trailing_zeros}, {"ffs", first_set}, {"clrsb", redundant_sign_bits}};

} // namespace

air_value *reader::bit_function(gcall *call, const std::string &name)
{
    tree argument = gimple_call_arg(call, 0), type = TREE_TYPE(argument);
    if (gimple_call_num_args(call) != 1 || !INTEGRAL_TYPE_P(type) ||
        !INTEGRAL_TYPE_P(gimple_call_return_type(call)))
        return nullptr;
    if (name == "bswap16" || name == "bswap32" || name == "bswap64")
        return swapped_bytes(&m_builder, value_of(argument),
                             TYPE_PRECISION(gimple_call_return_type(call)));
    auto found = counts.find(name.substr(0, name.find_last_not_of('l') + 1));
    if (found == counts.end())
        return nullptr;
    return found->second(&m_builder, value_of(argument));
}

} // namespace accel
