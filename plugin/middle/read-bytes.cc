/* Memory that the program treats as mere bytes, as memcpy does. It is still accessed by what really
   lies there: words are then as wide as they can be, and a local's members can become values. */
#include "plugin/middle/names.h"
#include "plugin/middle/provenance.h"

namespace accel
{
namespace
{

/* More than this are copied in a loop. */
constexpr size_t most_unrolled_parts = 32;

air_value *bits_of(air_builder *builder, air_value *value)
{
    air_type integer = air_type_bits(value->type) == 32 ? AIR_I32 : AIR_I64;
    return air_resize(builder, AIR_I64, false, air_convert(builder, AIR_BITCAST, integer, value));
}

air_value *from_bits(air_builder *builder, air_type type, air_value *bits)
{
    air_type integer = air_type_bits(type) == 32 ? AIR_I32 : AIR_I64;
    return air_convert(builder, AIR_BITCAST, type, air_resize(builder, integer, false, bits));
}

std::vector<part> parts_at(const place &where, int64_t size)
{
    return parts_covering(where.element ? where.element : uint64_type_node,
                          static_cast<unsigned>(size));
}

bool are_few(const place &one, const place &other, int64_t size)
{
    if (size < 0 || size > INT16_MAX)
        return false;
    size_t count = parts_at(one, size).size(), other_count = parts_at(other, size).size();
    return std::min(count, other_count) <= most_unrolled_parts &&
           std::max(count, other_count) <= most_parts;
}

} // namespace

place reader::pointed_at(tree pointer, air_value *offset)
{
    pointee found = pointee_of(pointer, *m_frame);
    return {air_binary(&m_builder, AIR_OFFSET, value_of(pointer), offset),
            0,
            0,
            found.alignment,
            keep(user_name(pointer)),
            found.element};
}

bool is_bytes_reference(tree reference)
{
    return TREE_CODE(reference) == MEM_REF &&
           TYPE_REF_CAN_ALIAS_ALL(TREE_TYPE(TREE_OPERAND(reference, 1)));
}

place reader::seen_through(place where, tree reference)
{
    if (!is_bytes_reference(reference))
        return where;
    tree pointer = TREE_OPERAND(reference, 0);
    pointee found = pointee_of(pointer, *m_frame);
    int64_t offset = mem_ref_offset(reference).force_shwi().to_constant();
    int64_t size = int_size_in_bytes(found.element);
    where.alignment =
        std::max(where.alignment, static_cast<unsigned>(least_bit_hwi(found.alignment | offset)));
    bool is_known = offset % size == 0 && (size > 1 || TREE_CODE(pointer) == ADDR_EXPR);
    where.element = is_known ? found.element : unsigned_type_of_size(std::min(where.alignment, 8U));
    return where;
}

std::vector<loaded_part> reader::load_parts(const place &from, unsigned size)
{
    std::vector<loaded_part> loaded;
    for (const part &own : parts_at(from, size))
        loaded.push_back({own, load(place_within(from, own.offset, own.type), own.type)});
    return loaded;
}

/* The bytes of `wanted`, from parts that may be laid out differently. */
air_value *reader::regrouped(const part &wanted, const std::vector<loaded_part> &parts)
{
    air_value *bits = constant(AIR_I64, 0);
    for (const auto &[where, value] : parts) {
        if (where.offset == wanted.offset && where.end() == wanted.end())
            return air_convert(&m_builder, AIR_BITCAST, type_of(wanted.type), value);
        if (where.end() <= wanted.offset || wanted.end() <= where.offset)
            continue;
        int64_t shift = (int64_t{where.offset} - wanted.offset) * BITS_PER_UNIT;
        bits = air_binary(&m_builder, AIR_OR, bits,
                          air_binary_constant(&m_builder, shift < 0 ? AIR_LSHR : AIR_SHL,
                                              bits_of(&m_builder, value), abs_hwi(shift)));
    }
    return from_bits(&m_builder, type_of(wanted.type), bits);
}

void reader::store_parts(const place &to, unsigned size, const std::vector<loaded_part> &parts)
{
    for (const part &own : parts_at(to, size))
        store(place_within(to, own.offset, own.type), own.type, regrouped(own, parts));
}

/* Declines a size that is negative or large. All loads come first, so the two may overlap. */
bool reader::copy_parts(const place &to, const place &from, int64_t size)
{
    if (!are_few(to, from, size))
        return false;
    store_parts(to, static_cast<unsigned>(size), load_parts(from, static_cast<unsigned>(size)));
    return true;
}

bool reader::fill_parts(const place &to, air_value *byte, int64_t size)
{
    if (!are_few(to, to, size))
        return false;
    for (const part &own : parts_at(to, size))
        store(place_within(to, own.offset, own.type), own.type, repeated_byte(own.type, byte));
    return true;
}

air_value *reader::repeated_byte(tree type, air_value *byte)
{
    air_value *once = bits_of(&m_builder, air_wrap(&m_builder, false, BITS_PER_UNIT, byte));
    return from_bits(&m_builder, type_of(type),
                     air_binary_constant(&m_builder, AIR_MUL, once, UINT64_MAX / 0xff));
}

} // namespace accel
