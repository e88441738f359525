/* The records of this translation unit's directives, and the marker calls that refer to them. */
#include "plugin/directive.h"

#include <attribs.h>
#include <ggc.h>

#include "plugin/front/markers.h"

namespace accel
{
namespace
{

std::vector<std::unique_ptr<parsed_directive>> directives;
size_t removed_count;

/* GCC carries attributes from one declaration to the next. No program can spell this one. */
const char routine_attribute[] = "accel routine";
const char directive_attribute[] = "accel directive";

tree begin_function;
tree end_function;

const ggc_root_tab roots[] = {
    {&begin_function, 1, sizeof(tree), &gt_ggc_mx_tree_node, &gt_pch_nx_tree_node},
    {&end_function, 1, sizeof(tree), &gt_ggc_mx_tree_node, &gt_pch_nx_tree_node},
    LAST_GGC_ROOT_TAB};

/* A leaf that cannot throw adds no edges to the control-flow graph, even beside setjmp. */
tree declare_marker(const char *name)
{
    tree type = build_varargs_function_type_list(void_type_node, integer_type_node, NULL_TREE);
    tree function = build_fn_decl(name, type);
    TREE_NOTHROW(function) = 1;
    DECL_ATTRIBUTES(function) = tree_cons(get_identifier("leaf"), NULL_TREE, NULL_TREE);
    return function;
}

tree call_marker(tree function, location_t location, const std::vector<tree> &arguments)
{
    return build_call_array_loc(location, void_type_node, build_fold_addr_expr(function),
                                static_cast<int>(arguments.size()), arguments.data());
}

} // namespace

variable_key key_of(tree variable)
{
    tree name = DECL_NAME(variable);
    return {DECL_SOURCE_LOCATION(variable), name ? IDENTIFIER_POINTER(name) : ""};
}

marker_kind marker_kind_of(tree callee)
{
    if (!callee)
        return marker_kind::none;
    if (callee == begin_function)
        return marker_kind::begin;
    return callee == end_function ? marker_kind::end : marker_kind::none;
}

const directive &directive_of(tree id)
{
    return *directives[tree_to_uhwi(id)];
}

bool has_markers()
{
    return directives.size() > removed_count;
}

void mark_directive_function(tree function)
{
    DECL_ATTRIBUTES(function) =
        tree_cons(get_identifier(directive_attribute), NULL_TREE, DECL_ATTRIBUTES(function));
}

bool is_directive_function(tree callee)
{
    return callee && lookup_attribute(directive_attribute, DECL_ATTRIBUTES(callee));
}

void mark_routine(tree function)
{
    /* Under -fexceptions, each call would otherwise be a way out of its loop. */
    TREE_NOTHROW(function) = 1;
    DECL_ATTRIBUTES(function) =
        tree_cons(get_identifier(routine_attribute), NULL_TREE, DECL_ATTRIBUTES(function));
}

bool is_routine(tree function)
{
    return lookup_attribute(routine_attribute, DECL_ATTRIBUTES(function));
}

void refuse(directive &loop, location_t location, const std::string &text)
{
    if (!loop.refused)
        loop.refused.reset(new refusal{location, text});
}

void register_marker_roots(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_REGISTER_GGC_ROOTS, nullptr,
                      const_cast<ggc_root_tab *>(roots));
}

tree build_begin_marker(std::unique_ptr<parsed_directive> parsed, std::vector<tree> values)
{
    if (!begin_function) {
        begin_function = declare_marker("__accel_begin");
        end_function = declare_marker("__accel_end");
    }
    values.insert(values.begin(), build_int_cst(integer_type_node, directives.size()));
    directives.push_back(std::move(parsed));
    return call_marker(begin_function, directives.back()->location, values);
}

marker_argument add_marker_argument(tree *begin, tree value)
{
    std::vector<tree> arguments(CALL_EXPR_ARGP(*begin),
                                CALL_EXPR_ARGP(*begin) + call_expr_nargs(*begin));
    arguments.push_back(value);
    *begin = call_marker(begin_function, EXPR_LOCATION(*begin), arguments);
    return arguments.size() - 1;
}

tree build_end_marker(tree begin)
{
    return call_marker(end_function, EXPR_LOCATION(begin), {CALL_EXPR_ARG(begin, 0)});
}

parsed_directive *directive_begun_by(tree statement)
{
    if (TREE_CODE(statement) != CALL_EXPR ||
        marker_kind_of(get_callee_fndecl(statement)) != marker_kind::begin)
        return nullptr;
    return directives[tree_to_uhwi(CALL_EXPR_ARG(statement, 0))].get();
}

bool begins_loop_directive(tree statement)
{
    const directive *begun = directive_begun_by(statement);
    return begun && (begun->kind == directive_kind::parallel || begun->kind == directive_kind::seq);
}

void remove_begin_marker(tree *statement)
{
    *statement = build_empty_stmt(EXPR_LOCATION(*statement));
    removed_count++;
}

} // namespace accel
