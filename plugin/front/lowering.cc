#include "plugin/front/lowering.h"

#include "plugin/front/markers.h"
#include "plugin/front/statements.h"
#include "plugin/runtime.h"

extern "C" {
#include "libgomp-offload/abi-graph.h"
}

namespace accel
{
namespace
{

bool stands_alone(const parsed_directive &parsed)
{
    return parsed.kind == directive_kind::enter || parsed.kind == directive_kind::exit ||
           parsed.kind == directive_kind::update;
}

/* Whether the tree at `at` is only the start of a statement of the source. A directive that stands
   alone can be all of a task, but would leave `data` with nothing to do. */
bool is_prefix(tree_stmt_iterator at, directive_kind governor)
{
    tree node = tsi_stmt(at);
    if (const parsed_directive *parsed = directive_begun_by(node))
        return governor == directive_kind::data || !stands_alone(*parsed);
    const tree_code code = TREE_CODE(node);
    tree *next = statements_after(at).first;
    return code == DEBUG_BEGIN_STMT || code == LABEL_EXPR || code == CASE_LABEL_EXPR ||
           code == PREDICT_EXPR || (next && for_loop_at({tsi_stmt_ptr(at), next}) == next);
}

void group_statement_after(tree_stmt_iterator marker)
{
    tree_stmt_iterator last = marker;
    do
        tsi_next(&last);
    while (!tsi_end_p(last) && is_prefix(last, directive_begun_by(tsi_stmt(marker))->kind));
    if (tsi_end_p(last) || TREE_CODE(tsi_stmt(last)) == DECL_EXPR)
        return;
    tree group = alloc_stmt_list();
    for (tsi_next(&marker); marker.ptr != last.ptr; tsi_delink(&marker))
        append_to_statement_list_force(tsi_stmt(marker), &group);
    append_to_statement_list_force(tsi_stmt(last), &group);
    *tsi_stmt_ptr(last) = group;
}

tree number(tree type, uint64_t value)
{
    return build_int_cstu(type, value);
}

/* The trees of one directive. */
class lowering
{
public:
    explicit lowering(tree begin_marker)
        : marker(begin_marker), parsed(*directive_begun_by(begin_marker))
    {
    }

    tree describe_data();
    tree describe_node();
    tree call_with_ranges(const char *name, tree descriptor) const;
    tree call(const char *name, const std::vector<tree> &arguments) const;
    tree device() const;
    /* Declaring the descriptors there exempts them from OpenMP's default(none). */
    tree in_scope(tree statements) const;

private:
    tree address_of_static(const char *name, tree value);
    tree adopt(tree runtime_call) const;

    tree marker;
    const parsed_directive &parsed;
    tree variables = NULL_TREE;
};

tree lowering::address_of_static(const char *name, tree value)
{
    tree variable = define_static(name, value, parsed.location);
    DECL_CHAIN(variable) = variables;
    variables = variable;
    return build_fold_addr_expr(variable);
}

tree describe_range(const kept_range &range)
{
    return build_record("accel_range",
                        {string_pointer(range.name), number(uint32_type_node, range.clause),
                         number(uint32_type_node, range.dimension_count),
                         number(uint64_type_node, range.pointer_dimensions), null_pointer_node},
                        sizeof(accel_range));
}

tree lowering::describe_data()
{
    const std::vector<kept_range> &ranges = parsed.kept_ranges;
    std::vector<tree> records(ranges.size());
    std::transform(ranges.begin(), ranges.end(), records.begin(), describe_range);
    tree table = build_record("accel_ranges", records, records.size() * sizeof(accel_range));
    const expanded_location where = expand_location(parsed.location);
    const std::string place = (where.file ? where.file : "") + (":" + std::to_string(where.line));
    const std::vector<tree> members = {
        number(uint32_type_node, ACCEL_ABI_VERSION), number(uint32_type_node, ranges.size()),
        string_pointer(place), address_of_static("accel_ranges", table), null_pointer_node};
    return address_of_static("accel_data", build_record("accel_data", members, sizeof(accel_data)));
}

tree lowering::describe_node()
{
    const expanded_location where = expand_location(parsed.location);
    const std::vector<tree> members = {
        number(uint32_type_node, ACCEL_ABI_VERSION), number(uint32_type_node, where.line),
        string_pointer(where.file ? where.file : ""),
        parsed.name.empty() ? null_pointer_node : string_pointer(parsed.name), null_pointer_node};
    return address_of_static("accel_node", build_record("accel_node", members, sizeof(accel_node)));
}

tree lowering::adopt(tree runtime_call) const
{
    mark_directive_function(get_callee_fndecl(runtime_call));
    SET_EXPR_LOCATION(runtime_call, parsed.location);
    return runtime_call;
}

tree lowering::call(const char *name, const std::vector<tree> &arguments) const
{
    return adopt(call_runtime(name, void_type_node, arguments));
}

tree lowering::call_with_ranges(const char *name, tree descriptor) const
{
    std::vector<tree> arguments = {descriptor};
    for (const kept_range &range : parsed.kept_ranges)
        for (marker_argument argument : range.arguments)
            arguments.push_back(CALL_EXPR_ARG(marker, argument));
    tree type = build_varargs_function_type_list(void_type_node, ptr_type_node, NULL_TREE);
    return adopt(call_runtime_as(name, type, arguments));
}

tree lowering::device() const
{
    return parsed.device == no_argument ? null_pointer_node : CALL_EXPR_ARG(marker, parsed.device);
}

tree lowering::in_scope(tree statements) const
{
    tree scope = build3(BIND_EXPR, void_type_node, variables, statements, NULL_TREE);
    TREE_SIDE_EFFECTS(scope) = 1;
    return scope;
}

tree bracket(tree begin, tree statement, tree end)
{
    tree statements = NULL_TREE;
    append_to_statement_list_force(begin, &statements);
    append_to_statement_list_force(build2(TRY_FINALLY_EXPR, void_type_node, statement, end),
                                   &statements);
    return statements;
}

} // namespace

void group_governed_statements(tree *function_body)
{
    visit_trees(function_body, [](tree *node) {
        if (TREE_CODE(*node) != STATEMENT_LIST)
            return true;
        for (tree_stmt_iterator at = tsi_start(*node); !tsi_end_p(at); tsi_next(&at)) {
            const parsed_directive *parsed = directive_begun_by(tsi_stmt(at));
            if (parsed &&
                (parsed->kind == directive_kind::data || parsed->kind == directive_kind::task))
                group_statement_after(at);
        }
        return true;
    });
}

void lower_standalone(tree *marker)
{
    const parsed_directive &parsed = *directive_begun_by(*marker);
    lowering trees(*marker);
    remove_begin_marker(marker);
    if (parsed.kept_ranges.empty())
        return;
    const std::string name = std::string("accel_data_") + parsed.keyword;
    tree descriptor = trees.describe_data();
    *marker = trees.in_scope(trees.call_with_ranges(name.c_str(), descriptor));
}

void lower_around(tree *marker, tree *statement)
{
    const parsed_directive &parsed = *directive_begun_by(*marker);
    lowering trees(*marker);
    remove_begin_marker(marker);
    if (parsed.kind != directive_kind::data) {
        const std::string prefix = std::string("accel_") + parsed.keyword;
        tree node = trees.describe_node();
        *statement = bracket(trees.call((prefix + "_begin").c_str(), {node, trees.device()}),
                             *statement, trees.call((prefix + "_end").c_str(), {node}));
    }
    if (!parsed.kept_ranges.empty()) {
        tree data = trees.describe_data();
        *statement = bracket(trees.call_with_ranges("accel_data_begin", data), *statement,
                             trees.call("accel_data_end", {data}));
    }
    *statement = trees.in_scope(*statement);
}

} // namespace accel
