/* Which directive takes which clause, and how each clause is parsed and checked. */
#include "plugin/front/clauses.h"

#include "plugin/front/expression.h"
#include "plugin/front/range.h"
#include "plugin/front/spelling.h"

namespace accel
{
namespace
{

constexpr size_t most_thread_dimensions = 3;

struct clause_context {
    token_stream &tokens;
    parsed_directive &parsed;
    location_t location; /* of the clause being parsed */
    std::vector<tree> values;
    std::set<std::string> clauses_seen;
    std::set<tree> variables_seen; /* in `private` and `reduction` */
};

marker_argument pass_to_marker(clause_context &context, tree value)
{
    context.values.push_back(value);
    return context.values.size();
}

void parse_name(clause_context &context)
{
    const token &name = context.tokens.peek();
    if (context.tokens.expect(CPP_NAME, "an identifier"))
        context.parsed.name = name.word();
}

void parse_collapse(clause_context &context)
{
    const location_t location = context.tokens.peek().location;
    tree count = parse_value(context.tokens);
    if (TREE_CODE(count) != INTEGER_CST || tree_int_cst_sgn(count) <= 0) {
        context.tokens.fail(location, "'collapse' needs a positive integer constant");
        return;
    }
    context.parsed.collapse = wi::umin(wi::to_widest(count), UINT_MAX).to_uhwi();
    context.parsed.collapse_location = location;
}

void parse_independent(clause_context &context)
{
    context.parsed.independent = true;
}

void parse_groups(clause_context &context)
{
    context.parsed.groups = true;
}

void parse_threads(clause_context &context)
{
    token_stream &tokens = context.tokens;
    do {
        const location_t location = tokens.peek().location;
        tree count = parse_integer(tokens, "a number of threads");
        if (TREE_CODE(count) == INTEGER_CST && tree_int_cst_sgn(count) <= 0)
            tokens.fail(location, "a number of threads must be positive");
        if (context.parsed.threads.size() == most_thread_dimensions)
            tokens.fail(location, "'threads' takes at most three sizes");
        if (tokens.failed())
            return;
        count = fold_convert(long_long_integer_type_node, count);
        context.parsed.threads.push_back(pass_to_marker(context, count));
    } while (tokens.accept(CPP_COMMA));
}

void parse_if(clause_context &context)
{
    context.parsed.condition = pass_to_marker(context, parse_condition(context.tokens));
}

bool is_string(tree value)
{
    tree type = TREE_TYPE(value);
    return POINTER_TYPE_P(type) && TYPE_MAIN_VARIANT(TREE_TYPE(type)) == char_type_node;
}

void parse_device(clause_context &context)
{
    const location_t location = context.tokens.peek().location;
    tree choice = parse_value(context.tokens);
    if (context.tokens.failed() || !is_string(choice))
        context.tokens.fail(location, "'device' needs a string, such as \"cuda:0\"");
    context.parsed.device = pass_to_marker(context, choice);
}

void parse_list(clause_context &context, const std::function<void(const list_item &)> &use)
{
    do {
        const list_item item = parse_list_item(context.tokens);
        if (!context.tokens.failed())
            use(item);
    } while (context.tokens.accept(CPP_COMMA));
}

bool is_array(tree value)
{
    return TREE_CODE(TREE_TYPE(value)) == ARRAY_TYPE;
}

void add_data_range(clause_context &context, const list_item &item)
{
    tree base = rvalue_of(item.location, item.base);
    if (error_operand_p(base)) {
        context.tokens.abandon();
        return;
    }
    const byte_span hull = hull_of(item);
    data_range range = {};
    range.base = pass_to_marker(context, folded(base));
    range.begin = pass_to_marker(context, hull.begin);
    range.end = pass_to_marker(context, hull.end);
    context.parsed.ranges.push_back(range);
}

bool holds_array(tree type)
{
    if (!RECORD_OR_UNION_TYPE_P(type))
        return TREE_CODE(type) == ARRAY_TYPE;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        if (holds_array(TREE_TYPE(field)))
            return true;
    return false;
}

/* Scalars and plain structures are accepted, as in OpenMP, but need no keeping. An `update` still
   applies to one that may lie in a range. */
bool concerns_runtime(const clause_context &context, const list_item &item)
{
    if (!item.dimensions.empty() || holds_array(item.type()))
        return true;
    if (context.parsed.kind != directive_kind::update)
        return false;
    return !DECL_P(item.base) || may_be_aliased(item.base);
}

tree address_of(const list_item &item)
{
    if (is_array(item.base) || !item.dimensions.empty())
        return rvalue_of(item.location, item.base);
    return build_unary_op(item.location, ADDR_EXPR, item.base, false);
}

void add_kept_range(clause_context &context, const list_item &item, accel_clause clause)
{
    tree base = address_of(item);
    const std::vector<dimension> dimensions = all_dimensions_of(item);
    if (error_operand_p(base))
        context.tokens.abandon();
    else if (dimensions.size() > ACCEL_MAX_DIMENSIONS)
        context.tokens.fail(item.location, quoted(item.name) + " has too many dimensions");
    if (context.tokens.failed())
        return;
    kept_range range = {item.name, clause, 0, 0, {pass_to_marker(context, folded(base))}};
    for (const dimension &each : dimensions) {
        if (POINTER_TYPE_P(each.element_type) && &each != &dimensions.back())
            range.pointer_dimensions |= uint64_t{1} << range.dimension_count;
        range.dimension_count++;
        for (tree value : {each.start, each.length, element_size_of(each)})
            range.arguments.push_back(pass_to_marker(context, value));
    }
    context.parsed.kept_ranges.push_back(range);
}

void use_data_item(clause_context &context, const list_item &item, accel_clause clause)
{
    tree type = TREE_TYPE(item.base);
    const bool is_bare = item.dimensions.empty();
    const bool is_on_loop = context.parsed.kind == directive_kind::parallel;
    if (is_bare && (POINTER_TYPE_P(type) || !COMPLETE_TYPE_P(type)))
        context.tokens.fail(item.location, "the size of " + quoted(item.name) +
                                               " is not known; give a range, as in " +
                                               quoted(item.name + "[0:n]"));
    else if (is_on_loop && (!is_bare || is_array(item.base)))
        add_data_range(context, item);
    else if (!is_on_loop && concerns_runtime(context, item))
        add_kept_range(context, item, clause);
}

template <accel_clause clause> void parse_data(clause_context &context)
{
    parse_list(context, [&](const list_item &item) { use_data_item(context, item, clause); });
}

/* Checks an item that each iteration gets its own copy of. */
void check_copied_item(clause_context &context, const list_item &item, const char *clause)
{
    const bool is_variable = DECL_P(item.base) && item.dimensions.empty();
    if (TYPE_READONLY(item.element_type()))
        context.tokens.fail(item.location,
                            quoted(item.name) + " is const, so it cannot be in " + quoted(clause));
    else if (is_variable && !context.variables_seen.insert(item.base).second)
        context.tokens.fail(item.location,
                            quoted(item.name) + " is already in a 'private' or 'reduction' clause");
}

bool is_whole_variable(const list_item &item)
{
    if (!DECL_P(item.base) || item.dimensions.empty())
        return DECL_P(item.base);
    if (!is_array(item.base) || item.pointer_rows || !COMPLETE_TYPE_P(TREE_TYPE(item.base)))
        return false;
    const byte_span hull = hull_of(item);
    return integer_zerop(hull.begin) && TREE_CODE(hull.end) == INTEGER_CST &&
           tree_int_cst_equal(hull.end, TYPE_SIZE_UNIT(TREE_TYPE(item.base)));
}

/* Like a data clause's, the range also says how much of the array the loop reaches. */
void add_private_range(clause_context &context, const list_item &item)
{
    std::vector<data_range> &ranges = context.parsed.ranges;
    add_data_range(context, item);
    if (context.tokens.failed())
        return;
    ranges.push_back(ranges.back());
    ranges.back().is_private = true;
}

void use_private_item(clause_context &context, const list_item &item)
{
    check_copied_item(context, item, "private");
    const bool has_variable_length =
        is_array(item.base) && C_TYPE_VARIABLE_SIZE(TREE_TYPE(item.base));
    if (is_whole_variable(item) && !has_variable_length)
        context.parsed.privates.insert(key_of(item.base));
    else if (item.pointer_rows)
        refuse(context.parsed, item.location,
               "'private' on the rows that " + quoted(item.name) +
                   " points to is not handled yet; keep the rows in one array");
    else if (item.has_section || is_whole_variable(item))
        add_private_range(context, item);
    else
        context.tokens.fail(item.location, "'private' takes whole variables and ranges");
}

void parse_private(clause_context &context)
{
    parse_list(context, [&](const list_item &item) { use_private_item(context, item); });
}

/* Each kind of operand includes those before it. */
enum class operand_kind { integer, real, arithmetic, other };

struct reduction_operator {
    const char *spelling;
    cpp_ttype type;
    operand_kind widest_operand;
};

const reduction_operator reduction_operators[] = {
    {"+", CPP_PLUS, operand_kind::arithmetic},     {"-", CPP_MINUS, operand_kind::arithmetic},
    {"*", CPP_MULT, operand_kind::arithmetic},     {"min", CPP_NAME, operand_kind::real},
    {"max", CPP_NAME, operand_kind::real},         {"&", CPP_AND, operand_kind::integer},
    {"|", CPP_OR, operand_kind::integer},          {"^", CPP_XOR, operand_kind::integer},
    {"&&", CPP_AND_AND, operand_kind::arithmetic}, {"||", CPP_OR_OR, operand_kind::arithmetic},
};

operand_kind operand_kind_of(tree type)
{
    if (INTEGRAL_TYPE_P(type))
        return operand_kind::integer;
    if (SCALAR_FLOAT_TYPE_P(type))
        return operand_kind::real;
    return TREE_CODE(type) == COMPLEX_TYPE ? operand_kind::arithmetic : operand_kind::other;
}

const reduction_operator *parse_reduction_operator(token_stream &tokens)
{
    const token &written = tokens.take();
    word_list choices;
    for (const reduction_operator &candidate : reduction_operators) {
        if (written.type == candidate.type &&
            (written.type != CPP_NAME || written.word() == candidate.spelling))
            return &candidate;
        choices.push_back(candidate.spelling);
    }
    tokens.fail(written.location,
                "'reduction' starts with an operator" + suggest_among(written.word(), choices));
    return nullptr;
}

/* Analysis finds the reductions on scalars by itself, so such an item is only checked. */
void use_reduction_item(clause_context &context, const list_item &item,
                        const reduction_operator &operation)
{
    static const char *const needs[] = {"an integer", "an integer or real", "an arithmetic"};
    check_copied_item(context, item, "reduction");
    if (POINTER_TYPE_P(item.element_type()))
        context.tokens.fail(item.location,
                            quoted(item.name) + " is a pointer; to reduce what it points to, " +
                                "give a range, as in " + quoted(item.name + "[0:n]"));
    else if (operand_kind_of(item.element_type()) > operation.widest_operand)
        context.tokens.fail(item.location, quoted(item.name) + " must have " +
                                               needs[static_cast<int>(operation.widest_operand)] +
                                               " type for a reduction by " +
                                               quoted(operation.spelling));
    else if (item.has_section && !item.pointer_rows)
        add_data_range(context, item);
}

void parse_reduction(clause_context &context)
{
    const reduction_operator *operation = parse_reduction_operator(context.tokens);
    if (operation && context.tokens.expect(CPP_COLON, "':'"))
        parse_list(context,
                   [&](const list_item &item) { use_reduction_item(context, item, *operation); });
}

enum class clause_form { flag, single, list }; /* only a list may appear twice */

struct clause_rule {
    const char *name;
    clause_form form;
    void (*parse)(clause_context &);
    std::set<directive_kind> allowed_on;
};

using on = directive_kind;
const clause_rule clause_rules[] = {
    {"groups", clause_form::flag, parse_groups, {on::parallel}},
    {"name", clause_form::single, parse_name, {on::parallel, on::graph, on::task}},
    {"collapse", clause_form::single, parse_collapse, {on::parallel}},
    {"reduction", clause_form::list, parse_reduction, {on::parallel}},
    {"private", clause_form::list, parse_private, {on::parallel}},
    {"independent", clause_form::flag, parse_independent, {on::parallel}},
    {"threads", clause_form::single, parse_threads, {on::parallel}},
    {"if", clause_form::single, parse_if, {on::parallel}},
    {"device", clause_form::single, parse_device, {on::parallel, on::graph, on::task}},
    {"in", clause_form::list, parse_data<ACCEL_IN>, {on::parallel, on::data, on::enter, on::graph}},
    {"out",
     clause_form::list,
     parse_data<ACCEL_OUT>,
     {on::parallel, on::data, on::exit, on::graph}},
    {"inout", clause_form::list, parse_data<ACCEL_INOUT>, {on::parallel, on::data, on::graph}},
    {"scratch",
     clause_form::list,
     parse_data<ACCEL_SCRATCH>,
     {on::parallel, on::data, on::enter, on::exit, on::graph}},
    {"once", clause_form::list, parse_data<ACCEL_ONCE>, {on::graph}},
    {"host", clause_form::list, parse_data<ACCEL_UPDATE_HOST>, {on::update}},
    {"device", clause_form::list, parse_data<ACCEL_UPDATE_DEVICE>, {on::update}},
};

word_list clauses_of(directive_kind kind)
{
    word_list names;
    for (const clause_rule &rule : clause_rules)
        if (rule.allowed_on.count(kind))
            names.push_back(rule.name);
    return names;
}

std::string what_it_takes(const parsed_directive &parsed)
{
    const word_list allowed = clauses_of(parsed.kind);
    return "takes " + (allowed.empty() ? "no clauses" : list_of_choices(allowed));
}

std::string describe_unknown_clause(const clause_context &context, const std::string &word)
{
    const word_list allowed = clauses_of(context.parsed.kind);
    std::string advice = suggest_for_foreign_clause(word, context.tokens.peek(1).word());
    if (allowed.empty())
        advice = "; " + quoted(context.parsed.keyword) + " " + what_it_takes(context.parsed);
    else if (advice.empty())
        advice = suggest_among(word, allowed);
    return "unknown clause " + quoted(word) + advice;
}

const clause_rule *find_rule(clause_context &context, const std::string &word)
{
    bool is_known = false;
    for (const clause_rule &rule : clause_rules) {
        if (word == rule.name && rule.allowed_on.count(context.parsed.kind))
            return &rule;
        is_known |= word == rule.name;
    }
    context.tokens.fail(context.location, is_known ? quoted(word) + " is not allowed on " +
                                                         quoted(context.parsed.keyword) +
                                                         ", which " + what_it_takes(context.parsed)
                                                   : describe_unknown_clause(context, word));
    return nullptr;
}

void parse_clause(clause_context &context)
{
    token_stream &tokens = context.tokens;
    const std::string word = tokens.peek().word();
    context.location = tokens.peek().location;
    const clause_rule *rule =
        tokens.expect(CPP_NAME, "a clause") ? find_rule(context, word) : nullptr;
    if (!rule)
        return;
    if (!context.clauses_seen.insert(word).second && rule->form != clause_form::list)
        tokens.fail(context.location, quoted(word) + " appears twice");
    if (rule->form == clause_form::flag) {
        if (tokens.at(CPP_OPEN_PAREN))
            tokens.fail(tokens.peek().location, quoted(word) + " takes no arguments");
        rule->parse(context);
    } else if (tokens.expect(CPP_OPEN_PAREN, "'('")) {
        rule->parse(context);
        tokens.expect(CPP_CLOSE_PAREN, rule->form == clause_form::list ? "',' or ')'" : "')'");
    }
}

bool needs_a_clause(directive_kind kind)
{
    return kind == on::data || kind == on::enter || kind == on::exit || kind == on::update;
}

} // namespace

std::vector<tree> parse_clauses(token_stream &tokens, parsed_directive &parsed)
{
    clause_context context = {tokens, parsed, parsed.location, {}, {}, {}};
    tokens.check_length();
    if (tokens.at(CPP_EOF) && needs_a_clause(parsed.kind))
        tokens.fail(parsed.location, quoted(parsed.keyword) + " needs a clause: " +
                                         list_of_choices(clauses_of(parsed.kind)));
    while (!tokens.at(CPP_EOF)) {
        tokens.accept(CPP_COMMA);
        parse_clause(context);
    }
    return context.values;
}

} // namespace accel
