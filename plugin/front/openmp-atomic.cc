#include "plugin/front/openmp-atomic.h"

#include "plugin/front/atomic.h"
#include "plugin/front/markers.h"
#include "plugin/front/statements.h"

namespace accel
{
namespace
{

/* A device works on a copy, and would lose the updates of a team's other threads. */
void keep_sequential_in_teams(tree *marker)
{
    tree in_team =
        build_fn_decl("omp_in_parallel", build_function_type_list(integer_type_node, NULL_TREE));
    DECL_VISIBILITY_SPECIFIED(in_team) = 1;
    tree is_alone =
        build2(EQ_EXPR, integer_type_node, build_call_expr(in_team, 0), integer_zero_node);
    marker_argument &condition = directive_begun_by(*marker)->condition;
    if (condition == no_argument) {
        condition = add_marker_argument(marker, is_alone);
        return;
    }
    tree &given = CALL_EXPR_ARG(*marker, condition);
    given = build2(TRUTH_ANDIF_EXPR, integer_type_node, given, is_alone);
}

/* For sums of integers GCC calls built-ins, which need nothing more. */
bool is_relaxed_update_of_float(tree node)
{
    return TREE_CODE(node) == OMP_ATOMIC &&
           SCALAR_FLOAT_TYPE_P(TREE_TYPE(TREE_TYPE(TREE_OPERAND(node, 0)))) &&
           OMP_ATOMIC_MEMORY_ORDER(node) == OMP_MEMORY_ORDER_RELAXED;
}

void lower_float_updates(tree *loop)
{
    visit_trees(loop, [](tree *node) {
        if (!is_relaxed_update_of_float(*node))
            return true;
        tree address = TREE_OPERAND(*node, 0);
        tree target = TREE_CODE(address) == ADDR_EXPR
                          ? TREE_OPERAND(address, 0)
                          : build1(INDIRECT_REF, TREE_TYPE(TREE_TYPE(address)), address);
        if (tree update = atomic_assignment(target, TREE_OPERAND(*node, 1), EXPR_LOCATION(*node)))
            *node = update;
        return false;
    });
}

} // namespace

void adopt_openmp_atomics(tree *function_body)
{
    if (!flag_openmp || seen_error())
        return;
    std::vector<tree *> loops;
    visit_trees(function_body, [&](tree *node) {
        if (TREE_CODE(*node) != STATEMENT_LIST)
            return true;
        for (tree_stmt_iterator at = tsi_start(*node); !tsi_end_p(at); tsi_next(&at)) {
            tree *loop = for_loop_at(statements_after(at));
            if (begins_loop_directive(tsi_stmt(at)) && loop && holds_openmp_atomic(*loop)) {
                keep_sequential_in_teams(tsi_stmt_ptr(at));
                loops.push_back(loop);
            }
        }
        return true;
    });
    for (tree *loop : loops)
        lower_float_updates(loop);
}

} // namespace accel
