/* Parses type names into the specifiers and declarators of GCC's C front end. */
#include "plugin/front/type-name.h"

#include "plugin/front/expression.h"

namespace accel
{
namespace
{

bool is_qualifier(const token &word)
{
    const rid keyword = word.keyword();
    return keyword == RID_CONST || keyword == RID_VOLATILE || keyword == RID_RESTRICT;
}

bool is_basic_type(const token &word)
{
    static const rid keywords[] = {RID_VOID,     RID_BOOL,   RID_CHAR,    RID_SHORT,
                                   RID_INT,      RID_LONG,   RID_FLOAT,   RID_DOUBLE,
                                   RID_UNSIGNED, RID_SIGNED, RID_COMPLEX, RID_INT_N_0};
    return std::count(std::begin(keywords), std::end(keywords), word.keyword()) > 0;
}

bool is_typedef_name(const token &word)
{
    tree declaration = word.type == CPP_NAME ? lookup_name(word.value) : NULL_TREE;
    return declaration && TREE_CODE(declaration) == TYPE_DECL;
}

/* The kind of type that `struct`, `union` or `enum` introduces; ERROR_MARK for other tokens. */
tree_code tagged_type_code(const token &word)
{
    switch (word.keyword()) {
    case RID_STRUCT:
        return RECORD_TYPE;
    case RID_UNION:
        return UNION_TYPE;
    case RID_ENUM:
        return ENUMERAL_TYPE;
    default:
        return ERROR_MARK;
    }
}

c_typespec parse_specifier(token_stream &tokens)
{
    const token &first = tokens.take();
    c_typespec specifier = {};
    specifier.expr_const_operands = true;
    specifier.kind = is_basic_type(first) ? ctsk_resword : ctsk_typedef;
    specifier.spec = first.value;
    if (tagged_type_code(first) != ERROR_MARK) {
        specifier.kind = ctsk_tagref;
        specifier.spec = tokens.at(CPP_NAME)
                             ? xref_tag(tagged_type_code(first), tokens.take().value)
                             : tokens.fail_expecting("a tag");
    }
    return specifier;
}

/* Qualifiers change neither a size nor the value of a cast, so they are skipped. */
void skip_qualifiers(token_stream &tokens)
{
    while (is_qualifier(tokens.peek()))
        tokens.take();
}

c_declspecs *parse_specifiers(token_stream &tokens)
{
    c_declspecs *specifiers = build_null_declspecs();
    skip_qualifiers(tokens);
    if (!starts_type_name(tokens.peek()))
        tokens.fail_expecting("a type");
    while (starts_type_name(tokens.peek())) {
        const location_t location = tokens.peek().location;
        declspecs_add_type(location, specifiers, parse_specifier(tokens));
        skip_qualifiers(tokens);
    }
    return finish_declspecs(specifiers);
}

c_declarator *parse_array_bounds(token_stream &tokens, c_declarator *inner)
{
    while (tokens.at(CPP_OPEN_SQUARE)) {
        const location_t location = tokens.take().location;
        tree length = parse_integer(tokens, "the length of an array");
        if (!tokens.expect(CPP_CLOSE_SQUARE, "']'"))
            break;
        c_declarator *array = build_array_declarator(location, length, nullptr, false, false);
        inner = set_array_declarator_inner(array, inner);
    }
    return inner;
}

c_declarator *parse_abstract_declarator(token_stream &tokens)
{
    const nesting_level level(tokens);
    if (tokens.accept(CPP_MULT)) {
        skip_qualifiers(tokens);
        return make_pointer_declarator(nullptr, parse_abstract_declarator(tokens));
    }
    if (!tokens.accept(CPP_OPEN_PAREN))
        return parse_array_bounds(tokens, build_id_declarator(NULL_TREE));
    c_declarator *inner = parse_abstract_declarator(tokens);
    tokens.expect(CPP_CLOSE_PAREN, "')'");
    return parse_array_bounds(tokens, inner);
}

} // namespace

bool starts_type_name(const token &first)
{
    return is_qualifier(first) || is_basic_type(first) || tagged_type_code(first) != ERROR_MARK ||
           is_typedef_name(first);
}

c_type_name parse_parenthesized_type_name(token_stream &tokens)
{
    c_type_name name = {};
    tokens.expect(CPP_OPEN_PAREN, "'('");
    name.specs = parse_specifiers(tokens);
    name.declarator = parse_abstract_declarator(tokens);
    tokens.expect(CPP_CLOSE_PAREN, "')'");
    return name;
}

} // namespace accel
