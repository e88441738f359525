/* The functions of <string.h>, as the loads, stores and loops that a user might have written. */
#include "plugin/middle/provenance.h"

namespace accel
{
namespace
{

/* A limit such as SIZE_MAX would look negative. No object is as large as what stands in for it. */
air_value *signed_limit(air_builder *builder, air_value *limit)
{
    return air_select(builder, air_binary_constant(builder, AIR_SLT, limit, 0),
                      air_constant(builder->function, AIR_I64, uint64_t{1} << 48), limit);
}

gassign *definition_of(tree value)
{
    return TREE_CODE(value) == SSA_NAME ? safe_dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value))
                                        : nullptr;
}

/* Whether the arguments are `p`ointers, `i`nts and `s`izes, as these letters say. */
bool takes(const gcall *call, const std::string &letters)
{
    std::string found;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree type = TREE_TYPE(gimple_call_arg(call, i));
        found += POINTER_TYPE_P(type)                                 ? 'p'
                 : useless_type_conversion_p(integer_type_node, type) ? 'i'
                 : useless_type_conversion_p(size_type_node, type)    ? 's'
                                                                      : '?';
    }
    return found == letters;
}

} // namespace

bool reader::transfer_parts(tree to, tree from, tree size)
{
    int64_t bytes = known_count(size, *m_frame);
    place target = pointed_at(to, constant(AIR_I64, 0));
    return POINTER_TYPE_P(TREE_TYPE(from))
               ? copy_parts(target, pointed_at(from, constant(AIR_I64, 0)), bytes)
               : fill_parts(target, value_of(from), bytes);
}

void reader::transfer_word(tree to, tree from, air_value *offset, unsigned bytes)
{
    tree type = unsigned_type_of_size(bytes);
    air_value *value = POINTER_TYPE_P(TREE_TYPE(from))
                           ? load(place_within(pointed_at(from, offset), 0, type), type)
                           : repeated_byte(type, value_of(from));
    store(place_within(pointed_at(to, offset), 0, type), type, value);
}

/* A size such as `n * sizeof *a` gives n itself, which analysis can relate to the subscripts. */
air_value *reader::word_count(tree size, unsigned word)
{
    gassign *product = definition_of(size);
    if (product && gimple_assign_cast_p(product)) {
        tree narrow = gimple_assign_rhs1(product);
        product = INTEGRAL_TYPE_P(TREE_TYPE(narrow)) && must_fit(TREE_TYPE(narrow))
                      ? definition_of(narrow)
                      : nullptr;
    }
    if (product && gimple_assign_rhs_code(product) == MULT_EXPR) {
        tree count = gimple_assign_rhs1(product), unit = gimple_assign_rhs2(product);
        if (tree_fits_shwi_p(unit) && tree_to_shwi(unit) % word == 0)
            return integer_binary(MULT_EXPR, ssizetype,
                                  converted(ssizetype, TREE_TYPE(count), value_of(count)),
                                  constant(AIR_I64, tree_to_shwi(unit) / word));
    }
    return air_binary_constant(&m_builder, AIR_ASHR,
                               converted(ssizetype, TREE_TYPE(size), value_of(size)),
                               exact_log2(word));
}

unsigned reader::common_alignment(tree to, tree from)
{
    unsigned alignment = pointee_of(to, *m_frame).alignment;
    return POINTER_TYPE_P(TREE_TYPE(from))
               ? std::min(alignment, pointee_of(from, *m_frame).alignment)
               : alignment;
}

/* `from` is a pointer to copy from, or a byte to fill with. */
void reader::transfer(tree to, tree from, tree size)
{
    if (transfer_parts(to, from, size))
        return;
    unsigned word = common_alignment(to, from);
    repeat(word_count(size, word), [&](air_value *index) {
        transfer_word(to, from, air_binary_constant(&m_builder, AIR_MUL, index, word), word);
    });
    if (known_factor(size, *m_frame) >= word)
        return;
    auto rest = [&] { return air_binary_constant(&m_builder, AIR_AND, value_of(size), word - 1); };
    repeat(rest(), [&](air_value *index) {
        air_value *start = air_binary(&m_builder, AIR_SUB, value_of(size), rest());
        transfer_word(to, from, air_binary(&m_builder, AIR_ADD, start, index), 1);
    });
}

void reader::transfer_overlapping(tree to, tree from, tree size)
{
    if (transfer_parts(to, from, size))
        return;
    unsigned word = std::min(common_alignment(to, from), known_factor(size, *m_frame));
    air_block *ways[] = {new_block(), new_block()}, *after = new_block();
    air_branch(&m_builder, comparison(LE_EXPR, to, from), ways[0], ways[1]);
    for (air_block *way : ways) {
        m_builder.block = way;
        repeat(word_count(size, word), [&](air_value *index) {
            if (way == ways[1])
                index = air_binary(&m_builder, AIR_SUB, word_count(size, word),
                                   air_binary_constant(&m_builder, AIR_ADD, index, 1));
            transfer_word(to, from, air_binary_constant(&m_builder, AIR_MUL, index, word), word);
        });
        air_jump(&m_builder, after, 0, nullptr);
    }
    m_builder.block = after;
}

void reader::leave_if(air_value *condition, air_block *after)
{
    air_block *rest = new_block();
    air_branch(&m_builder, condition, after, rest);
    m_builder.block = rest;
}

/* With no `second`, gives a length, and otherwise the first difference. `limit` may be null. */
air_value *reader::scan_bytes(tree first, tree second, tree limit, bool ends_at_zero)
{
    tree byte = unsigned_char_type_node;
    place result = whole_region(new_region(ssizetype, ""), ssizetype);
    air_block *after = new_block();
    store(result, ssizetype, constant(AIR_I64, 0));
    repeat(limit ? signed_limit(&m_builder, value_of(limit)) : nullptr, [&](air_value *index) {
        auto byte_of = [&](tree string) {
            return load(place_within(pointed_at(string, index), 0, byte), byte);
        };
        air_value *one = byte_of(first);
        air_value *stops =
            ends_at_zero ? air_binary_constant(&m_builder, AIR_EQ, one, 0) : constant(AIR_I1, 0);
        air_value *found = air_select(&m_builder, stops, index,
                                      air_binary_constant(&m_builder, AIR_ADD, index, 1));
        if (second) {
            air_value *other = byte_of(second);
            stops =
                air_binary(&m_builder, AIR_OR, stops, air_binary(&m_builder, AIR_NE, one, other));
            found =
                air_resize(&m_builder, AIR_I64, true, air_binary(&m_builder, AIR_SUB, one, other));
        }
        store(result, ssizetype, found);
        leave_if(stops, after);
    });
    air_jump(&m_builder, after, 0, nullptr);
    m_builder.block = after;
    return load(result, ssizetype);
}

air_value *reader::string_function(gcall *call, const std::string &name)
{
    auto argument = [&](unsigned index) {
        return index < gimple_call_num_args(call) ? gimple_call_arg(call, index) : NULL_TREE;
    };
    auto is = [&](const char *function, const char *letters) {
        return name == function && takes(call, letters);
    };
    if (is("strlen", "p") || is("strnlen", "ps"))
        return scan_bytes(argument(0), NULL_TREE, argument(1), true);
    if (is("memcmp", "pps") || is("strcmp", "pp") || is("strncmp", "pps"))
        return scan_bytes(argument(0), argument(1), argument(2), name != "memcmp");
    if (is("memcpy", "pps") || is("memset", "pis"))
        transfer(argument(0), argument(1), argument(2));
    else if (is("bzero", "ps"))
        transfer(argument(0), integer_zero_node, argument(1));
    else if (is("memmove", "pps"))
        transfer_overlapping(argument(0), argument(1), argument(2));
    else
        return nullptr;
    return value_of(argument(0));
}

} // namespace accel
