/* Parses base[start:length]... and works out which bytes it covers. */
#include "plugin/front/range.h"

#include "plugin/front/expression.h"
#include "plugin/front/spelling.h"
#include "plugin/front/type-name.h"

namespace accel
{
namespace
{

/* A pair of brackets as written. Omitted parts are null. */
struct brackets {
    location_t location;
    location_t length_location;
    tree start;
    tree length;
    bool is_section;
};

tree offset_constant(int value)
{
    return build_int_cst(long_long_integer_type_node, value);
}

/* `value` as a signed 64-bit number that is evaluated once, however often it is used. */
tree as_offset(tree value)
{
    return save_expr(fold_convert(long_long_integer_type_node, value));
}

tree combine(tree_code code, tree left, tree right)
{
    return fold_build2(code, long_long_integer_type_node, left, right);
}

tree size_of(tree type)
{
    return as_offset(folded(TYPE_SIZE_UNIT(type)));
}

bool is_negative_constant(tree value)
{
    return TREE_CODE(value) == INTEGER_CST && tree_int_cst_sgn(value) < 0;
}

/* How many elements an array has. Null for a pointer, and for arrays declared [] or [0]. */
tree element_count(tree type)
{
    if (TREE_CODE(type) != ARRAY_TYPE || !COMPLETE_TYPE_P(type) ||
        integer_zerop(TYPE_SIZE_UNIT(type)))
        return NULL_TREE;
    tree last = as_offset(folded(TYPE_MAX_VALUE(TYPE_DOMAIN(type))));
    return combine(PLUS_EXPR, last, offset_constant(1));
}

brackets parse_brackets(token_stream &tokens)
{
    brackets written = {};
    tokens.take();
    written.location = tokens.peek().location;
    if (!tokens.at(CPP_COLON))
        written.start = parse_integer(tokens, "the start of a range");
    written.is_section = tokens.accept(CPP_COLON);
    written.length_location = tokens.peek().location;
    if (written.is_section && !tokens.at(CPP_CLOSE_SQUARE))
        written.length = parse_integer(tokens, "the length of a range");
    tokens.expect(CPP_CLOSE_SQUARE, written.is_section ? "']'" : "':' or ']'");
    return written;
}

/* Moves the item's dimensions, all plain subscripts, into its base. */
void absorb_subscripts(list_item &item)
{
    for (const dimension &subscript : item.dimensions)
        item.base = build_array_ref(item.location, item.base, subscript.start);
    item.dimensions.clear();
}

void check_subscriptable(token_stream &tokens, const list_item &item, location_t location)
{
    tree type = item.type();
    const char *part = item.dimensions.empty() ? "" : "an element of ";
    if (!POINTER_TYPE_P(type) && TREE_CODE(type) != ARRAY_TYPE)
        tokens.fail(location, part + quoted(item.name) + " is not an array or a pointer");
    else if (!COMPLETE_TYPE_P(TREE_TYPE(type)) || TREE_CODE(TREE_TYPE(type)) == FUNCTION_TYPE)
        tokens.fail(location, "the elements of " + quoted(item.name) +
                                  " have no known size; cast it to a pointer to a complete type");
}

/* The length that `written` means, given how many elements are `left` from its start, if known. */
tree length_of(token_stream &tokens, const list_item &item, const brackets &written, tree left)
{
    if (!written.is_section)
        return offset_constant(1);
    if (written.length)
        return as_offset(written.length);
    if (left)
        return left;
    return tokens.fail(written.length_location,
                       "the size of " + quoted(item.name) + " is not known; give a length");
}

void check_bounds(token_stream &tokens, const list_item &item, const brackets &written,
                  const dimension &added, tree left)
{
    /* The last member of a structure is often declared shorter than it is allocated. */
    const bool size_is_firm = left && (DECL_P(item.base) || !item.dimensions.empty());
    if (written.length && is_negative_constant(added.length))
        tokens.fail(written.length_location, "the length of a range cannot be negative");
    else if (left && is_negative_constant(added.start))
        tokens.fail(written.location, "the range starts before the array " + quoted(item.name));
    else if (size_is_firm && (is_negative_constant(left) ||
                              is_negative_constant(combine(MINUS_EXPR, left, added.length))))
        tokens.fail(written.location, "the range ends after the array " + quoted(item.name));
}

void parse_dimension(token_stream &tokens, list_item &item)
{
    check_subscriptable(tokens, item, tokens.peek().location);
    const brackets written = parse_brackets(tokens);
    if (tokens.failed())
        return;
    tree type = item.type();
    if (POINTER_TYPE_P(type) && item.has_section)
        item.pointer_rows = true;
    else if (POINTER_TYPE_P(type))
        absorb_subscripts(item);

    dimension added = {};
    added.element_type = TREE_TYPE(type);
    added.start = written.start ? as_offset(written.start) : offset_constant(0);
    tree count = element_count(type);
    tree left = count ? combine(MINUS_EXPR, count, added.start) : NULL_TREE;
    added.length = length_of(tokens, item, written, left);
    if (!tokens.failed())
        check_bounds(tokens, item, written, added, left);
    item.dimensions.push_back(added);
    item.has_section |= written.is_section;
}

void parse_item_member(token_stream &tokens, list_item &item)
{
    if (item.has_section) {
        tokens.fail(tokens.peek().location,
                    "a range cannot be followed by a member; name whole elements");
        return;
    }
    absorb_subscripts(item);
    item.name = tokens.peek(1).word();
    item.base = parse_member(tokens, item.base);
}

/* The first variable that the item mentions: `p` in ((char *)p)[0:n]. */
std::string leading_name(const token_stream &tokens)
{
    for (size_t ahead = 0; tokens.peek(ahead).type != CPP_EOF; ahead++) {
        const token &next = tokens.peek(ahead);
        if (next.type == CPP_NAME && next.keyword() == RID_MAX && !starts_type_name(next))
            return next.word();
    }
    return "";
}

/* Those that follow a pointer lie in other memory. */
std::vector<dimension> dimensions_within_base(const list_item &item)
{
    std::vector<dimension> within;
    for (const dimension &each : item.dimensions)
        if (within.empty() || !POINTER_TYPE_P(within.back().element_type))
            within.push_back(each);
    return within;
}

} // namespace

tree list_item::type() const
{
    return dimensions.empty() ? TREE_TYPE(base) : dimensions.back().element_type;
}

tree list_item::element_type() const
{
    return strip_array_types(type());
}

list_item parse_list_item(token_stream &tokens)
{
    list_item item = {};
    item.location = tokens.peek().location;
    item.name = leading_name(tokens);
    if (!tokens.at(CPP_NAME) && !tokens.at(CPP_OPEN_PAREN))
        tokens.fail_expecting("a variable or a range");
    const bool starts_with_name = tokens.at(CPP_NAME);
    item.base = parse_primary(tokens);
    if (starts_with_name && !VAR_P(item.base) && TREE_CODE(item.base) != PARM_DECL)
        tokens.fail(item.location, quoted(item.name) + " is not a variable");
    while (tokens.at(CPP_OPEN_SQUARE) || tokens.at(CPP_DOT) || tokens.at(CPP_DEREF)) {
        if (tokens.at(CPP_OPEN_SQUARE))
            parse_dimension(tokens, item);
        else
            parse_item_member(tokens, item);
    }
    mark_exp_read(item.base);
    return item;
}

std::vector<dimension> all_dimensions_of(const list_item &item)
{
    std::vector<dimension> all = item.dimensions;
    for (tree type = item.type(); tree count = element_count(type); type = TREE_TYPE(type))
        all.push_back({offset_constant(0), count, TREE_TYPE(type)});
    if (all.empty())
        all.push_back({offset_constant(0), offset_constant(1), item.type()});
    return all;
}

tree element_size_of(const dimension &each)
{
    return size_of(each.element_type);
}

byte_span hull_of(const list_item &item)
{
    tree begin = offset_constant(0);
    const std::vector<dimension> dimensions = dimensions_within_base(item);
    tree extent = size_of(dimensions.empty() ? item.type() : dimensions.back().element_type);
    tree is_filled = offset_constant(1);
    for (const dimension &each : dimensions) {
        tree stride = size_of(each.element_type);
        tree last = combine(MINUS_EXPR, each.length, offset_constant(1));
        tree has_elements = combine(MAX_EXPR, combine(MIN_EXPR, each.length, offset_constant(1)),
                                    offset_constant(0));
        begin = combine(PLUS_EXPR, begin, combine(MULT_EXPR, each.start, stride));
        extent = combine(PLUS_EXPR, extent, combine(MULT_EXPR, last, stride));
        is_filled = combine(MULT_EXPR, is_filled, has_elements);
    }
    /* With one dimension, a length of zero gives an extent of zero by itself. */
    if (dimensions.size() > 1)
        extent = combine(MULT_EXPR, extent, is_filled);
    return {begin, combine(PLUS_EXPR, begin, extent)};
}

} // namespace accel
