#include "plugin/middle/leftovers.h"

#include "plugin/middle/checks.h"

#include <calls.h>

namespace accel
{
namespace
{

bool mentions(tree operand, tree variable)
{
    auto find = [](tree *node, int *, void *wanted) { return *node == wanted ? *node : NULL_TREE; };
    return walk_tree(&operand, find, variable, nullptr);
}

/* Storing into an array is no use of it. */
bool uses(const gimple *statement, tree variable)
{
    tree target = gimple_get_lhs(statement);
    for (unsigned i = target && get_base_address(target) == variable; i < gimple_num_ops(statement);
         i++)
        if (mentions(gimple_op(statement, i), variable))
            return true;
    return false;
}

template <typename Test> bool holds_outside(const marked_loop &loop, Test test)
{
    basic_block block;
    FOR_EACH_BB_FN(block, cfun)
        for (auto place = gsi_start_nondebug_bb(block); !gsi_end_p(place) && !loop.contains(block);
             gsi_next_nondebug(&place))
            if (!is_annotation(gsi_stmt(place)) && !test(gsi_stmt(place)))
                return false;
    return true;
}

bool allocates(const gimple *statement)
{
    return gimple_call_builtin_p(statement, BUILT_IN_MALLOC) ||
           gimple_call_builtin_p(statement, BUILT_IN_CALLOC) || gimple_alloca_call_p(statement);
}

bool compares(const gimple *statement)
{
    return gimple_code(statement) == GIMPLE_COND ||
           (is_gimple_assign(statement) &&
            TREE_CODE_CLASS(gimple_assign_rhs_code(statement)) == tcc_comparison);
}

/* Whether the pointer is only given fresh memory, tested and freed. */
bool is_unread_buffer(const marked_loop &loop, tree pointer)
{
    return holds_outside(loop, [&](const gimple *statement) {
        if (gimple_get_lhs(statement) == pointer)
            return allocates(statement);
        return !uses(statement, pointer) || compares(statement) ||
               gimple_call_builtin_p(statement, BUILT_IN_FREE);
    });
}

/* GCC's own test for this depends on the -O level. */
bool may_start_elsewhere(cgraph_node *function)
{
    tree declared = function->decl;
    return TREE_PUBLIC(declared) || DECL_PRESERVE_P(declared) ||
           DECL_STATIC_CONSTRUCTOR(declared) || DECL_STATIC_DESTRUCTOR(declared) ||
           function->address_taken || function->has_aliases_p();
}

bool runs_only_in(const marked_loop &loop, cgraph_node *function, unsigned depth)
{
    constexpr unsigned deepest = 8;
    if (depth > deepest || may_start_elsewhere(function))
        return false;
    for (cgraph_edge *call = function->callers; call; call = call->next_caller)
        if (call->caller->decl == current_function_decl
                ? !loop.contains(gimple_bb(call->call_stmt))
                : !runs_only_in(loop, call->caller, depth + 1))
            return false;
    return true;
}

/* Whether nothing names a static but the loop's function and functions that only the loop calls. */
bool is_hidden_from_other_functions(const marked_loop &loop, tree variable)
{
    varpool_node *node = varpool_node::get(variable);
    if (!node || TREE_PUBLIC(variable) || DECL_PRESERVE_P(variable))
        return false;
    ipa_ref *reference;
    for (unsigned i = 0; node->iterate_referring(i, reference); i++) {
        auto *user = dyn_cast<cgraph_node *>(reference->referring);
        if (!user || (user->decl != current_function_decl && !runs_only_in(loop, user, 0)))
            return false;
    }
    return true;
}

} // namespace

bool is_unread_outside(const marked_loop &loop, const capture &captured)
{
    tree variable = captured.variable;
    if (!VAR_P(variable))
        return false;
    if (POINTER_TYPE_P(TREE_TYPE(variable)))
        return is_gimple_reg(variable) && is_unread_buffer(loop, variable);
    return AGGREGATE_TYPE_P(TREE_TYPE(variable)) &&
           (!is_global_var(variable) || is_hidden_from_other_functions(loop, variable)) &&
           holds_outside(loop, [&](const gimple *statement) { return !uses(statement, variable); });
}

} // namespace accel
