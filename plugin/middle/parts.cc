#include "plugin/middle/parts.h"

#include "plugin/middle/captures.h"

namespace accel
{
namespace
{

bool is_plain_record(tree type)
{
    if (TREE_CODE(type) != RECORD_TYPE)
        return false;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL && DECL_BIT_FIELD_TYPE(field))
            return false;
    return true;
}

void list_parts(tree type, unsigned offset, std::vector<part> &parts)
{
    auto size = static_cast<unsigned>(std::max<HOST_WIDE_INT>(int_size_in_bytes(type), 0));
    if (is_scalar_type(type)) {
        parts.push_back({offset, type});
    } else if (is_plain_record(type)) {
        for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
            if (TREE_CODE(field) == FIELD_DECL)
                list_parts(TREE_TYPE(field),
                           offset + static_cast<unsigned>(int_byte_position(field)), parts);
    } else {
        unsigned word = std::min(TYPE_ALIGN_UNIT(type), 8U);
        tree element = TREE_CODE(type) == ARRAY_TYPE || TREE_CODE(type) == COMPLEX_TYPE
                           ? TREE_TYPE(type)
                           : unsigned_type_of_size(word);
        auto step = static_cast<unsigned>(int_size_in_bytes(element));
        for (unsigned done = 0; done < size && parts.size() <= most_parts; done += step)
            list_parts(element, offset + done, parts);
    }
}

/* Adds the aligned words that lead from the last part up to an offset. */
void fill_up_to(unsigned end, unsigned alignment, std::vector<part> &parts)
{
    for (unsigned offset = parts.empty() ? 0 : parts.back().end(); offset < end;
         offset = parts.back().end()) {
        auto word = least_bit_hwi(offset | (end - offset) | alignment | sizeof(uint64_t));
        parts.push_back({offset, unsigned_type_of_size(static_cast<unsigned>(word))});
    }
}

} // namespace

unsigned part::end() const
{
    return offset + static_cast<unsigned>(int_size_in_bytes(type));
}

tree unsigned_type_of_size(unsigned bytes)
{
    return build_nonstandard_integer_type(uint64_t{bytes} * BITS_PER_UNIT, true);
}

std::vector<part> parts_of(tree type)
{
    std::vector<part> parts;
    list_parts(type, 0, parts);
    return parts;
}

std::vector<part> parts_covering(tree element, unsigned size)
{
    std::vector<part> parts;
    unsigned count = CEIL(size, int_size_in_bytes(element)), alignment = TYPE_ALIGN_UNIT(element);
    for (part own : parts_of(build_array_type_nelts(element, count))) {
        if (own.end() > size)
            break;
        if (INTEGRAL_TYPE_P(own.type))
            own.type = unsigned_type_of_size(own.end() - own.offset);
        fill_up_to(own.offset, alignment, parts);
        parts.push_back(own);
    }
    fill_up_to(size, alignment, parts);
    return parts;
}

} // namespace accel
