/* Loads, stores and copies. What is not whole and aligned goes byte by byte, since a GPU faults on
   a misaligned access and a bit-field must leave its neighbours' bytes alone. */
#include "plugin/middle/names.h"
#include "plugin/middle/reader.h"
#include "plugin/middle/reference.h"

#include <builtins.h>

namespace accel
{
namespace
{

bool is_whole(const place &where)
{
    return where.first_bit == 0 && where.bits >= BITS_PER_UNIT && pow2p_hwi(where.bits) &&
           where.alignment * BITS_PER_UNIT >= where.bits;
}

unsigned covered_bytes(const place &where)
{
    return CEIL(where.first_bit + where.bits, BITS_PER_UNIT);
}

unsigned stored_bits(tree type)
{
    return is_scalar_type(type) ? static_cast<unsigned>(int_size_in_bytes(type)) * BITS_PER_UNIT
                                : 0;
}

/* The bits of a _BitInt beyond its width may hold anything. */
bool has_padding(tree type)
{
    return INTEGRAL_TYPE_P(type) && TREE_CODE(type) != INTEGER_TYPE &&
           TREE_CODE(type) != BOOLEAN_TYPE && !type_has_mode_precision_p(type);
}

bool has_odd_record(tree reference)
{
    for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
        if (TREE_CODE(reference) == COMPONENT_REF &&
            variably_modified_type_p(TREE_TYPE(TREE_OPERAND(reference, 0)), NULL_TREE))
            return true;
    return false;
}

/* GCC knows of no alignment for a temporary, which is not in memory. */
unsigned alignment_of(tree reference)
{
    tree base = get_base_address(reference);
    return base && TREE_CODE(base) == SSA_NAME ? TYPE_ALIGN_UNIT(TREE_TYPE(reference))
                                               : get_object_alignment(reference) / BITS_PER_UNIT;
}

} // namespace

place reader::whole_region(air_value *region, tree type)
{
    return {region, 0, stored_bits(type), sizeof(uint64_t), region->text};
}

place reader::place_within(const place &whole, unsigned offset, tree type)
{
    return {air_binary_constant(&m_builder, AIR_OFFSET, whole.pointer, offset), 0,
            stored_bits(type), static_cast<unsigned>(least_bit_hwi(whole.alignment | offset)),
            whole.name};
}

place reader::locate(tree reference)
{
    if (TREE_CODE(reference) != SSA_NAME && TREE_CODE(reference) != STRING_CST &&
        TREE_THIS_VOLATILE(reference))
        refuse("'" + user_name(reference) + "' is volatile, so its accesses must stay in order");
    if (is_scalar_type(TREE_TYPE(reference)) && is_only_named(reference)) {
        /* Nothing else sees these bytes, so a narrow value keeps its extension. */
        place where = whole_region(region_of(reference), TREE_TYPE(reference));
        where.bits = air_type_bits(type_of(TREE_TYPE(reference)));
        return where;
    }
    split_reference parts(reference);
    tree base = parts.base, offset = parts.offset;
    if (parts.is_byte_swapped || has_odd_record(reference))
        refuse("the layout of '" + user_name(reference) + "' is not handled yet");
    air_value *pointer =
        TREE_CODE(base) == MEM_REF
            ? air_binary_constant(&m_builder, AIR_OFFSET, value_of(TREE_OPERAND(base, 0)),
                                  mem_ref_offset(base).force_shwi().to_constant())
            : region_of(base);
    if (offset)
        pointer = air_binary(&m_builder, AIR_OFFSET, pointer,
                             converted(sizetype, TREE_TYPE(offset), value_of(offset)));
    int64_t first_bit = parts.first_bit.to_constant();
    place where = {air_binary_constant(&m_builder, AIR_OFFSET, pointer, first_bit >> 3),
                   static_cast<unsigned>(first_bit & 7),
                   static_cast<unsigned>(parts.bits.to_constant()), alignment_of(reference),
                   keep(user_name(reference))};
    return seen_through(where, reference);
}

air_value *reader::load_bytes(const place &from, air_type type, unsigned offset, unsigned bytes)
{
    air_value *loaded = air_load(&m_builder, type, bytes, from.pointer, constant(AIR_I64, offset));
    loaded->text = from.name;
    loaded->flags = m_reads_clause ? AIR_IS_HELD | AIR_IS_SPECULATIVE : 0;
    return loaded;
}

void reader::store_bytes(const place &to, unsigned offset, unsigned bytes, air_value *value)
{
    air_store(&m_builder, bytes, to.pointer, constant(AIR_I64, offset), value)->text = to.name;
}

air_value *reader::load(const place &from, tree type)
{
    air_type wanted = type_of(type);
    if (m_refused)
        return constant(wanted, 0);
    if (from.element)
        return normalised(type, regrouped({0, type}, load_parts(from, covered_bytes(from))));
    bool is_full = from.bits == air_type_bits(wanted);
    if (is_whole(from) && (is_full || (wanted == AIR_I32 && from.bits < 32))) {
        air_value *value = load_bytes(from, wanted, 0, from.bits / BITS_PER_UNIT);
        return is_full && !has_padding(type) ? value : normalised(type, value);
    }
    air_value *bits = constant(AIR_I64, 0);
    for (unsigned i = 0; i < covered_bytes(from); i++) {
        air_value *byte = air_resize(&m_builder, AIR_I64, false, load_bytes(from, AIR_I32, i, 1));
        int64_t shift = int64_t{i} * BITS_PER_UNIT - from.first_bit;
        byte =
            air_binary_constant(&m_builder, shift < 0 ? AIR_LSHR : AIR_SHL, byte, abs_hwi(shift));
        bits = air_binary(&m_builder, AIR_OR, bits, byte);
    }
    bits = air_resize(&m_builder, air_type_bits(wanted) == 32 ? AIR_I32 : AIR_I64, false, bits);
    bits = air_wrap(
        &m_builder, !TYPE_UNSIGNED(type),
        has_padding(type) ? std::min<unsigned>(from.bits, TYPE_PRECISION(type)) : from.bits, bits);
    return air_convert(&m_builder, AIR_BITCAST, wanted, bits);
}

void reader::store_bits(const place &to, air_value *value)
{
    air_type integer = air_type_bits(value->type) == 32 ? AIR_I32 : AIR_I64;
    air_value *bits = air_resize(&m_builder, AIR_I64, false,
                                 air_convert(&m_builder, AIR_BITCAST, integer, value));
    for (unsigned i = 0; i < covered_bytes(to); i++) {
        int64_t shift = int64_t{i} * BITS_PER_UNIT - to.first_bit;
        air_value *byte =
            air_binary_constant(&m_builder, shift < 0 ? AIR_SHL : AIR_LSHR, bits, abs_hwi(shift));
        byte = air_resize(&m_builder, AIR_I32, false, byte);
        int64_t mask = (0xff << std::max<int64_t>(-shift, 0)) &
                       (0xff >> std::max<int64_t>(shift + BITS_PER_UNIT - to.bits, 0));
        if (mask != 0xff)
            byte = air_binary(
                &m_builder, AIR_OR, air_binary_constant(&m_builder, AIR_AND, byte, mask),
                air_binary_constant(&m_builder, AIR_AND, load_bytes(to, AIR_I32, i, 1), ~mask));
        store_bytes(to, i, 1, byte);
    }
}

void reader::store(const place &to, tree type, air_value *value)
{
    air_type given = type_of(type);
    if (m_refused)
        return;
    if (to.element)
        store_parts(to, covered_bytes(to), {{{0, type}, value}});
    else if (is_whole(to) && (to.bits == air_type_bits(given) || given == AIR_I32))
        store_bytes(to, 0, to.bits / BITS_PER_UNIT, value);
    else
        store_bits(to, value);
}

air_block *reader::new_block()
{
    return air_block_new(m_function, &m_function->body, nullptr);
}

/* A loop that gives its body each index below `count`, or with none goes on until it is left. */
void reader::repeat(air_value *count, const std::function<void(air_value *)> &body)
{
    place counter = whole_region(new_region(ssizetype, ""), ssizetype);
    place limit = whole_region(new_region(ssizetype, ""), ssizetype);
    air_block *test = new_block(), *inside = new_block(), *after = new_block();
    store(counter, ssizetype, constant(AIR_I64, 0));
    if (count)
        store(limit, ssizetype, count);
    air_jump(&m_builder, test, 0, nullptr);

    m_builder.block = test;
    air_value *index = load(counter, ssizetype);
    air_value *goes_on = count ? air_binary(&m_builder, AIR_SLT, index, load(limit, ssizetype))
                               : constant(AIR_I1, 1);
    air_branch(&m_builder, goes_on, inside, after);

    m_builder.block = inside;
    body(load(counter, ssizetype));
    store(counter, ssizetype,
          integer_binary(PLUS_EXPR, ssizetype, load(counter, ssizetype), constant(AIR_I64, 1)));
    air_jump(&m_builder, test, 0, nullptr);
    m_builder.block = after;
}

void reader::copy_in_loop(const place &to, const place *from, int64_t size)
{
    auto word = static_cast<unsigned>(
        least_bit_hwi(size | to.alignment | (from ? from->alignment : 0) | sizeof(int64_t)));
    air_type type = word == sizeof(int64_t) ? AIR_I64 : AIR_I32;
    repeat(constant(AIR_I64, size / word), [&](air_value *index) {
        auto next_word = [&](place whole) {
            whole.pointer = air_binary(&m_builder, AIR_OFFSET, whole.pointer,
                                       air_binary_constant(&m_builder, AIR_MUL, index, word));
            return whole;
        };
        store_bytes(next_word(to), 0, word,
                    from ? load_bytes(next_word(*from), type, 0, word) : constant(type, 0));
    });
}

/* With no source, fills with zeros. */
void reader::copy(const place &to, const place *from, tree type)
{
    std::vector<part> parts = parts_of(type);
    if (int_size_in_bytes(type) < 0)
        return refuse(std::string("'") + to.name +
                      "' has a variable size, which is not handled yet");
    bool is_bytes = from && (to.element || from->element);
    if (is_bytes && copy_parts(to, *from, int_size_in_bytes(type)))
        return;
    if (is_bytes || parts.size() > most_parts)
        return copy_in_loop(to, from, int_size_in_bytes(type));
    std::vector<air_value *> values(parts.size());
    std::transform(parts.begin(), parts.end(), values.begin(), [&](const part &own) {
        return from ? load(place_within(*from, own.offset, own.type), own.type)
                    : constant(type_of(own.type), 0);
    });
    for (size_t i = 0; i < parts.size(); i++)
        store(place_within(to, parts[i].offset, parts[i].type), parts[i].type, values[i]);
}

void reader::assign(const place &to, tree type, tree source)
{
    if (is_host_type(type) && !is_wide_copy(source)) {
        store_opaque(to, type, {digest_of(source)});
    } else if (TREE_CODE(type) == COMPLEX_TYPE) {
        store_complex(to, type, complex_value_of(source));
    } else if (!AGGREGATE_TYPE_P(type) && !is_wide_copy(source)) {
        store(to, type, converted(type, TREE_TYPE(source), value_of(source)));
    } else if (TREE_CODE(source) == CONSTRUCTOR) {
        copy(to, nullptr, type);
    } else if (TREE_CODE(source) == STRING_CST) {
        for (int i = 0; i < int_size_in_bytes(type); i++)
            store_bytes(to, static_cast<unsigned>(i), 1,
                        constant(AIR_I32, i < TREE_STRING_LENGTH(source)
                                              ? TREE_STRING_POINTER(source)[i]
                                              : 0));
    } else {
        place from = locate(source);
        copy(to, &from, type);
    }
}

} // namespace accel
