/* A recursive-descent parser for C expressions. GCC's builders check the types. */
#include "plugin/front/expression.h"

#include "plugin/front/type-name.h"

namespace accel
{
namespace
{

struct binary_operator {
    cpp_ttype type;
    tree_code code;
    int precedence;
};

const binary_operator binary_operators[] = {
    {CPP_OR_OR, TRUTH_ORIF_EXPR, 1}, {CPP_AND_AND, TRUTH_ANDIF_EXPR, 2},
    {CPP_OR, BIT_IOR_EXPR, 3},       {CPP_XOR, BIT_XOR_EXPR, 4},
    {CPP_AND, BIT_AND_EXPR, 5},      {CPP_EQ_EQ, EQ_EXPR, 6},
    {CPP_NOT_EQ, NE_EXPR, 6},        {CPP_LESS, LT_EXPR, 7},
    {CPP_GREATER, GT_EXPR, 7},       {CPP_LESS_EQ, LE_EXPR, 7},
    {CPP_GREATER_EQ, GE_EXPR, 7},    {CPP_LSHIFT, LSHIFT_EXPR, 8},
    {CPP_RSHIFT, RSHIFT_EXPR, 8},    {CPP_PLUS, PLUS_EXPR, 9},
    {CPP_MINUS, MINUS_EXPR, 9},      {CPP_MULT, MULT_EXPR, 10},
    {CPP_DIV, TRUNC_DIV_EXPR, 10},   {CPP_MOD, TRUNC_MOD_EXPR, 10},
};

const std::map<cpp_ttype, tree_code> unary_operators = {
    {CPP_PLUS, CONVERT_EXPR},  {CPP_MINUS, NEGATE_EXPR}, {CPP_COMPL, BIT_NOT_EXPR},
    {CPP_NOT, TRUTH_NOT_EXPR}, {CPP_MULT, INDIRECT_REF}, {CPP_AND, ADDR_EXPR},
};

tree parse_conditional(token_stream &tokens);
tree parse_unary(token_stream &tokens);

/* Passes on what one of GCC's builders returned, failing the stream if it reported an error. */
tree checked(token_stream &tokens, tree built)
{
    return tokens.failed() || error_operand_p(built) ? tokens.abandon() : built;
}

c_expr as_c_expr(location_t location, tree value)
{
    c_expr expression = {};
    expression.value = value;
    expression.original_code = ERROR_MARK;
    expression.src_range = source_range::from_location(location);
    return expression;
}

tree truth_of(location_t location, tree operand)
{
    return c_objc_common_truthvalue_conversion(location, rvalue_of(location, operand));
}

/* A build without the plugin skips the clause, and must compute the same. */
void reject_assignment(token_stream &tokens)
{
    const cpp_ttype type = tokens.peek().type;
    if (type == CPP_EQ || type == CPP_PLUS_PLUS || type == CPP_MINUS_MINUS ||
        (type >= CPP_PLUS_EQ && type <= CPP_LSHIFT_EQ))
        tokens.fail(tokens.peek().location,
                    "a clause cannot modify a variable; do that before the directive");
}

tree parse_comma_expression(token_stream &tokens)
{
    tree left = parse_conditional(tokens);
    while (tokens.at(CPP_COMMA)) {
        const location_t location = tokens.take().location;
        tree right = rvalue_of(location, parse_conditional(tokens));
        if (!tokens.failed())
            left = build_compound_expr(location, rvalue_of(location, left), right);
    }
    return checked(tokens, left);
}

tree parse_name(token_stream &tokens)
{
    const token &name = tokens.peek();
    if (name.keyword() != RID_MAX && (name.word() == "true" || name.word() == "false"))
        return build_int_cst(integer_type_node, tokens.take().word() == "true");
    if (name.keyword() != RID_MAX && name.word() == "nullptr") {
        tokens.take();
        return null_pointer_node;
    }
    if (name.keyword() != RID_MAX || starts_type_name(name))
        return tokens.fail_expecting("an expression");
    tree enumeration = NULL_TREE;
    return build_external_ref(name.location, tokens.take().value, false, &enumeration);
}

tree parse_parenthesized(token_stream &tokens)
{
    tokens.take();
    if (tokens.at(CPP_OPEN_BRACE))
        return tokens.fail(tokens.peek().location, "a clause cannot hold a statement expression; "
                                                   "compute it before the directive");
    tree inner = parse_comma_expression(tokens);
    tokens.expect(CPP_CLOSE_PAREN, "')'");
    return inner;
}

tree parse_subscript(token_stream &tokens, tree array)
{
    const location_t location = tokens.take().location;
    tree index = rvalue_of(location, parse_comma_expression(tokens));
    if (!tokens.expect(CPP_CLOSE_SQUARE, "']'"))
        return error_mark_node;
    mark_exp_read(array);
    return build_array_ref(location, array, index);
}

tree parse_call(token_stream &tokens, tree function)
{
    const location_t location = tokens.take().location;
    vec<tree, va_gc> *arguments = nullptr;
    if (!tokens.at(CPP_CLOSE_PAREN)) {
        do
            vec_safe_push(arguments, parse_value(tokens));
        while (tokens.accept(CPP_COMMA));
    }
    if (!tokens.expect(CPP_CLOSE_PAREN, "')'"))
        return error_mark_node;
    mark_exp_read(function);
    return c_build_function_call_vec(location, vNULL, function, arguments, nullptr);
}

tree parse_postfix(token_stream &tokens)
{
    tree operand = parse_primary(tokens);
    for (;;) {
        if (tokens.at(CPP_OPEN_SQUARE))
            operand = checked(tokens, parse_subscript(tokens, operand));
        else if (tokens.at(CPP_OPEN_PAREN))
            operand = checked(tokens, parse_call(tokens, operand));
        else if (tokens.at(CPP_DOT) || tokens.at(CPP_DEREF))
            operand = parse_member(tokens, operand);
        else
            return operand;
    }
}

bool at_parenthesized_type(const token_stream &tokens)
{
    return tokens.at(CPP_OPEN_PAREN) && starts_type_name(tokens.peek(1));
}

tree parse_sizeof(token_stream &tokens)
{
    const location_t location = tokens.take().location;
    if (at_parenthesized_type(tokens)) {
        c_type_name type = parse_parenthesized_type_name(tokens);
        return tokens.failed() ? error_mark_node : c_expr_sizeof_type(location, &type).value;
    }
    tree operand = parse_unary(tokens);
    mark_exp_read(operand);
    return c_expr_sizeof_expr(location, as_c_expr(location, operand)).value;
}

tree parse_alignof(token_stream &tokens)
{
    const token &keyword = tokens.take();
    c_type_name name = parse_parenthesized_type_name(tokens);
    tree type = tokens.failed() ? error_mark_node : groktypename(&name, nullptr, nullptr);
    if (type == error_mark_node)
        return type;
    return c_sizeof_or_alignof_type(keyword.location, type, false, true, 1);
}

tree parse_cast(token_stream &tokens)
{
    const location_t location = tokens.peek().location;
    c_type_name type = parse_parenthesized_type_name(tokens);
    tree operand = rvalue_of(location, parse_unary(tokens));
    return tokens.failed() ? error_mark_node : c_cast_expr(location, &type, operand);
}

tree parse_prefixed(token_stream &tokens, tree_code code)
{
    const location_t location = tokens.take().location;
    tree operand = parse_unary(tokens);
    if (tokens.failed())
        return error_mark_node;
    mark_exp_read(operand);
    if (code == INDIRECT_REF)
        return build_indirect_ref(location, rvalue_of(location, operand), RO_UNARY_STAR);
    if (code != ADDR_EXPR)
        operand = rvalue_of(location, operand);
    return build_unary_op(location, code, operand, false);
}

tree parse_unary(token_stream &tokens)
{
    const nesting_level level(tokens);
    reject_assignment(tokens);
    const auto prefix = unary_operators.find(tokens.peek().type);
    if (prefix != unary_operators.end())
        return checked(tokens, parse_prefixed(tokens, prefix->second));
    if (tokens.peek().keyword() == RID_SIZEOF)
        return checked(tokens, parse_sizeof(tokens));
    if (tokens.peek().keyword() == RID_ALIGNOF)
        return checked(tokens, parse_alignof(tokens));
    if (at_parenthesized_type(tokens))
        return checked(tokens, parse_cast(tokens));
    tree operand = parse_postfix(tokens);
    reject_assignment(tokens);
    return checked(tokens, operand);
}

const binary_operator *next_binary_operator(const token_stream &tokens, int least_precedence)
{
    for (const binary_operator &candidate : binary_operators)
        if (tokens.at(candidate.type) && candidate.precedence >= least_precedence)
            return &candidate;
    return nullptr;
}

tree parse_binary(token_stream &tokens, int least_precedence)
{
    tree left = parse_unary(tokens);
    while (const binary_operator *operation = next_binary_operator(tokens, least_precedence)) {
        const location_t location = tokens.take().location;
        tree right = parse_binary(tokens, operation->precedence + 1);
        const bool is_logical = operation->type == CPP_AND_AND || operation->type == CPP_OR_OR;
        const auto read = is_logical ? truth_of : rvalue_of;
        left = checked(tokens, read(location, left));
        right = checked(tokens, read(location, right));
        if (!tokens.failed())
            left = build_binary_op(location, operation->code, left, right, true);
        left = checked(tokens, left);
    }
    return left;
}

tree parse_conditional(token_stream &tokens)
{
    tree condition = parse_binary(tokens, 0);
    if (!tokens.at(CPP_QUERY))
        return condition;
    const nesting_level level(tokens);
    const location_t location = tokens.take().location;
    condition = checked(tokens, truth_of(location, condition));
    tree if_true = rvalue_of(location, parse_comma_expression(tokens));
    tokens.expect(CPP_COLON, "':'");
    tree if_false = rvalue_of(location, parse_conditional(tokens));
    if (tokens.failed())
        return error_mark_node;
    return checked(tokens, build_conditional_expr(location, condition, false, if_true, NULL_TREE,
                                                  location, if_false, NULL_TREE, location));
}

} // namespace

tree parse_value(token_stream &tokens)
{
    const location_t location = tokens.peek().location;
    return checked(tokens, folded(rvalue_of(location, parse_conditional(tokens))));
}

tree parse_integer(token_stream &tokens, const std::string &what)
{
    const location_t location = tokens.peek().location;
    tree value = parse_value(tokens);
    if (tokens.failed() || INTEGRAL_TYPE_P(TREE_TYPE(value)))
        return value;
    return tokens.fail(location, what + " must be an integer");
}

tree parse_condition(token_stream &tokens)
{
    const location_t location = tokens.peek().location;
    tree truth = checked(tokens, folded(truth_of(location, parse_conditional(tokens))));
    return tokens.failed() ? truth : fold_convert(integer_type_node, truth);
}

tree parse_primary(token_stream &tokens)
{
    switch (tokens.peek().type) {
    case CPP_NAME:
        return checked(tokens, parse_name(tokens));
    case CPP_NUMBER:
    case CPP_CHAR:
    case CPP_WCHAR:
    case CPP_CHAR16:
    case CPP_CHAR32:
    case CPP_UTF8CHAR:
    case CPP_STRING:
        return checked(tokens, tokens.take().value);
    case CPP_OPEN_PAREN:
        return checked(tokens, parse_parenthesized(tokens));
    default:
        return tokens.fail_expecting("an expression");
    }
}

tree parse_member(token_stream &tokens, tree object)
{
    const token &access = tokens.take();
    const token &member = tokens.peek();
    if (!tokens.expect(CPP_NAME, "the name of a member"))
        return error_mark_node;
    if (access.type == CPP_DEREF)
        object = build_indirect_ref(access.location, rvalue_of(access.location, object), RO_ARROW);
#if BUILDING_GCC_MAJOR >= 13
    return checked(tokens, build_component_ref(access.location, object, member.value,
                                               member.location, UNKNOWN_LOCATION));
#else
    return checked(tokens,
                   build_component_ref(access.location, object, member.value, member.location));
#endif
}

tree rvalue_of(location_t location, tree operand)
{
    if (error_operand_p(operand))
        return error_mark_node;
    return convert_lvalue_to_rvalue(location, as_c_expr(location, operand), true, true).value;
}

tree folded(tree expression)
{
    return c_fully_fold(expression, false, nullptr);
}

} // namespace accel
