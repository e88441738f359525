#include "plugin/hold/interposition.h"

namespace accel
{
namespace
{

/* Nothing is folded, since GCC has yet to work out which functions can be replaced. */
template <typename... Operands>
tree compute_before(gimple *statement, tree type, tree_code code, Operands... operands)
{
    tree result = create_tmp_reg(type);
    gassign *computation = gimple_build_assign(result, code, operands...);
    gimple_set_location(computation, gimple_location(statement));
    suppress_warning(computation);
    gimple_stmt_iterator place = gsi_for_stmt(statement);
    gsi_insert_before(&place, computation, GSI_SAME_STMT);
    return result;
}

tree address_of(tree function)
{
    TREE_ADDRESSABLE(function) = 1;
    return build_fold_addr_expr(function);
}

tree compare_with_definition(gimple *call)
{
    tree callee = gimple_call_fndecl(call);
    symtab_node *own = cgraph_node::get(callee)->noninterposable_alias();
    return own ? compute_before(call, boolean_type_node, EQ_EXPR, address_of(callee),
                                address_of(own->decl))
               : boolean_false_node;
}

} // namespace

tree test_definition(gimple *call)
{
    return compute_before(call, integer_type_node, NOP_EXPR, compare_with_definition(call));
}

void call_in_place_of_definition(gcall *call, tree clone)
{
    tree usual = address_of(gimple_call_fndecl(call));
    gimple_call_set_fn(call,
                       compute_before(call, TREE_TYPE(usual), COND_EXPR,
                                      compare_with_definition(call), address_of(clone), usual));
}

} // namespace accel
