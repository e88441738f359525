/* Checks where each directive stands, then moves the markers of loops and lowers the rest. */
#include "plugin/front/c-api.h"

#include <ggc.h>

#include "plugin/front/atomic.h"
#include "plugin/front/attach.h"
#include "plugin/front/loop-body.h"
#include "plugin/front/lowering.h"
#include "plugin/front/openmp-atomic.h"
#include "plugin/front/openmp.h"
#include "plugin/front/statements.h"
#include "plugin/options.h"

namespace accel
{
namespace
{

/* A TREE_LIST of the functions that have markers to attach. There can be several, because GCC
   announces a nested function only with the outermost one. */
tree waiting_functions;

const ggc_root_tab roots[] = {
    {&waiting_functions, 1, sizeof(tree), &gt_ggc_mx_tree_node, &gt_pch_nx_tree_node},
    LAST_GGC_ROOT_TAB};

/* What encloses the statements being visited. */
struct surroundings {
    const std::vector<jump> *jumps; /* of the whole function */
    bool in_parallel_loop;
    bool in_openmp_loop; /* one whose `parallel` directive was ignored */
    bool in_graph;
};

void attach_within(tree *root, const surroundings &around);

void reject(tree *marker, const char *requirement)
{
    const parsed_directive &parsed = *directive_begun_by(*marker);
    if (!parsed.malformed)
        error_at(parsed.location, "%<#pragma accel %s%> must %s", parsed.keyword, requirement);
    remove_begin_marker(marker);
}

void ignore(tree *marker, const char *reason)
{
    report_ignored(*directive_begun_by(*marker), reason);
    remove_begin_marker(marker);
}

void leave_to_openmp(tree *marker)
{
    const std::string &need = directive_begun_by(*marker)->need_for_openmp;
    if (seen_error())
        remove_begin_marker(marker);
    else if (need.empty())
        ignore(marker, "is on an OpenMP region");
    else
        ignore(marker, ("is on an OpenMP loop that " + need + ",").c_str());
}

void check_collapse(const parsed_directive &parsed, tree loop)
{
    if (parsed.malformed || parsed.collapse == 1)
        return;
    const unsigned depth = nest_depth(loop);
    if (parsed.collapse > depth)
        error_at(parsed.collapse_location,
                 "%<collapse%> asks for %u nested %<for%> loops, but the nest has only %u",
                 parsed.collapse, depth);
}

/* Moves the begin marker to just before `loop`, and adds the end marker after it. */
void enclose(tree *marker, tree *loop)
{
    tree begin = *marker;
    *marker = build_empty_stmt(EXPR_LOCATION(begin));
    tree enclosed = NULL_TREE;
    for (tree statement : {begin, *loop, build_end_marker(begin)})
        append_to_statement_list_force(statement, &enclosed);
    *loop = enclosed;
}

void attach_to_loop(tree *marker, tree *loop, surroundings around)
{
    parsed_directive &parsed = *directive_begun_by(*marker);
    parsed.loop_location = EXPR_LOCATION(*loop);
    check_collapse(parsed, *loop);
    examine_loop(*loop, *around.jumps, parsed);
    around.in_parallel_loop = true;
    attach_within(loop, around);
    enclose(marker, loop);
}

void attach_parallel(tree *marker, const following_statements &next, surroundings around)
{
    if (tree *loop = for_loop_at(next)) {
        attach_to_loop(marker, loop, around);
    } else if (next.first && is_openmp_loop(*next.first)) {
        leave_to_openmp(marker);
        around.in_openmp_loop = true;
        attach_within(next.first, around);
    } else {
        reject(marker, "be followed by a 'for' loop");
    }
}

void attach_seq(tree *marker, const following_statements &next, const surroundings &around)
{
    if (around.in_parallel_loop)
        attach_parallel(marker, next, around);
    else if (around.in_openmp_loop)
        remove_begin_marker(marker);
    else
        reject(marker, "be inside a loop marked 'parallel'");
}

/* Returns whether the directive is to be lowered. If not, its marker is gone. */
bool takes_effect(tree *marker, const surroundings &around)
{
    if (around.in_parallel_loop)
        ignore(marker, "is inside a loop marked 'parallel'");
    else if (seen_error())
        remove_begin_marker(marker);
    return directive_begun_by(*marker);
}

void check_jumps(const parsed_directive &parsed, tree statement, const std::vector<jump> &jumps)
{
    tree entry = find_jump_into(statement, jumps), exit = find_untracked_exit(statement, jumps);
    if (entry)
        error_at(EXPR_LOC_OR_LOC(entry, parsed.location),
                 "jump into the statement of %<#pragma accel %s%>", parsed.keyword);
    else if (exit)
        error_at(EXPR_LOC_OR_LOC(exit, parsed.location),
                 "only a plain %<goto%> can leave the statement of %<#pragma accel %s%>",
                 parsed.keyword);
    if (entry || exit)
        inform(parsed.location, "the directive is here");
}

void attach_around(tree *marker, tree *statement, const surroundings &around)
{
    check_jumps(*directive_begun_by(*marker), *statement, *around.jumps);
    attach_within(statement, around);
    if (takes_effect(marker, around))
        lower_around(marker, statement);
}

void attach_graph(tree *marker, const following_statements &next, surroundings around)
{
    around.in_graph = true;
    if (next.first && is_braced_block(*next.first)) {
        attach_around(marker, next.first, around);
        return;
    }
    reject(marker, "be followed by a block in braces");
    if (next.first)
        attach_within(next.first, around);
}

void attach_to_any_statement(tree *marker, const following_statements &next,
                             const surroundings &around)
{
    if (next.first && TREE_CODE(*next.first) == STATEMENT_LIST)
        attach_around(marker, next.first, around);
    else
        reject(marker, "be followed by a statement");
}

void attach(tree *marker, const following_statements &next, const surroundings &around)
{
    parsed_directive *parsed = directive_begun_by(*marker);
    if (!parsed || parsed->attached)
        return;
    parsed->attached = true;
    switch (parsed->kind) {
    case directive_kind::parallel:
        attach_parallel(marker, next, around);
        break;
    case directive_kind::seq:
        attach_seq(marker, next, around);
        break;
    case directive_kind::atomic:
        reject(marker, "be followed by an update, such as 'x += e;' or 'v = x++;'");
        break;
    case directive_kind::graph:
        attach_graph(marker, next, around);
        break;
    case directive_kind::task:
        if (around.in_graph)
            attach_to_any_statement(marker, next, around);
        else
            reject(marker, "be inside a 'graph'");
        break;
    case directive_kind::data:
        attach_to_any_statement(marker, next, around);
        break;
    default:
        if (takes_effect(marker, around))
            lower_standalone(marker);
    }
}

/* A directive visits the statement that it governs before the walk around it gets there, so each
   marker is attached in its innermost surroundings. */
void attach_within(tree *root, const surroundings &around)
{
    visit_trees(root, [&](tree *node) {
        if (TREE_CODE(*node) != STATEMENT_LIST) {
            attach(node, {}, around); /* a marker that is alone in its block */
            return true;
        }
        for (tree_stmt_iterator at = tsi_start(*node); !tsi_end_p(at); tsi_next(&at)) {
            attach(tsi_stmt_ptr(at), statements_after(at), around);
            attach_within(tsi_stmt_ptr(at), around);
        }
        return false;
    });
}

void on_pre_genericize(void * /*function*/, void * /*data*/)
{
    for (tree entry = nreverse(waiting_functions); entry; entry = TREE_CHAIN(entry)) {
        tree *body = &DECL_SAVED_TREE(TREE_VALUE(entry));
        group_governed_statements(body);
        replace_openmp_loops(TREE_VALUE(entry));
        lower_atomic_directives(body);
        adopt_openmp_atomics(body);
        const std::vector<jump> jumps = jumps_in(*body);
        attach_within(body, {&jumps, false, false, false});
    }
    waiting_functions = NULL_TREE;
}

/* GCC merges a block that declares nothing into the one around it. Keeping the current block and
   the next one shows what the directive really stands before. */
void keep_blocks_apart(location_t location)
{
    tree nameless = build_decl(location, TYPE_DECL, NULL_TREE, void_type_node);
    DECL_ARTIFICIAL(nameless) = 1;
    DECL_IGNORED_P(nameless) = 1;
    pushdecl(nameless);
    keep_next_level();
}

} // namespace

void register_attachment(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_REGISTER_GGC_ROOTS, nullptr,
                      const_cast<ggc_root_tab *>(roots));
    register_callback(plugin_name, PLUGIN_PRE_GENERICIZE, on_pre_genericize, nullptr);
}

void place_marker(tree begin)
{
    add_stmt(begin);
    keep_blocks_apart(EXPR_LOCATION(begin));
    if (!value_member(current_function_decl, waiting_functions))
        waiting_functions = tree_cons(NULL_TREE, current_function_decl, waiting_functions);
}

void report_ignored(const parsed_directive &parsed, const char *reason)
{
    if (!parsed.malformed)
        warn_or_fail(parsed.location, "%<#pragma accel %s%> %s%s", parsed.keyword, reason,
                     options.strict ? "" : " and is ignored");
}

} // namespace accel
