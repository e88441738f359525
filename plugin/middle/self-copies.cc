/* GCC sets a temporary in each arm of a ?:, and copies it where the arms meet. That copy moves up
   into the arms, and is left out of those where it would change nothing. */
#include "plugin/middle/self-copies.h"

#include "plugin/middle/captures.h"

#include <gimplify.h>

namespace accel
{
namespace
{

bool is_named(tree reference)
{
    while (TREE_CODE(reference) == COMPONENT_REF)
        reference = TREE_OPERAND(reference, 0);
    return DECL_P(reference) && !TREE_THIS_VOLATILE(reference);
}

bool is_choice_temporary(tree operand)
{
    return VAR_P(operand) && DECL_ARTIFICIAL(operand) && DECL_NAME(operand) &&
           startswith(IDENTIFIER_POINTER(DECL_NAME(operand)), "iftmp.");
}

bool is_plain_arm(basic_block block)
{
    gimple *last = gsi_stmt(gsi_last_nondebug_bb(block));
    return single_succ_p(block) && last && !stmt_ends_bb_p(last);
}

/* The block's first statement, if that copies what the arms have chosen. */
gassign *copy_at_start(basic_block block)
{
    auto *copy = safe_dyn_cast<gassign *>(gsi_stmt(gsi_start_nondebug_after_labels_bb(block)));
    if (!copy || !gimple_assign_single_p(copy) || !is_choice_temporary(gimple_assign_rhs1(copy)))
        return nullptr;
    edge way;
    edge_iterator ways;
    FOR_EACH_EDGE(way, ways, block->preds)
        if (!is_plain_arm(way->src))
            return nullptr;
    return copy;
}

/* Whether an arm ends by giving `chosen` the value of `target`. */
bool keeps(basic_block arm, tree chosen, tree target)
{
    gimple *last = gsi_stmt(gsi_last_nondebug_bb(arm));
    return gimple_assign_single_p(last) && gimple_assign_lhs(last) == chosen &&
           operand_equal_p(gimple_assign_rhs1(last), target);
}

/* Whether that is so for some arm, or some arm of a ?: within it. */
bool may_keep(basic_block meeting, tree target)
{
    gassign *copy = copy_at_start(meeting);
    if (!copy)
        return false;
    edge way;
    edge_iterator ways;
    FOR_EACH_EDGE(way, ways, meeting->preds)
        if (keeps(way->src, gimple_assign_rhs1(copy), target) || may_keep(way->src, target))
            return true;
    return false;
}

void remove_statement(gimple *statement)
{
    gimple_stmt_iterator place = gsi_for_stmt(statement);
    gsi_remove(&place, true);
}

void move_into_arms(basic_block meeting)
{
    gassign *copy = copy_at_start(meeting);
    if (!copy || !is_named(gimple_assign_lhs(copy)) || !may_keep(meeting, gimple_assign_lhs(copy)))
        return;
    tree target = gimple_assign_lhs(copy), chosen = gimple_assign_rhs1(copy);
    edge way;
    edge_iterator ways;
    FOR_EACH_EDGE(way, ways, meeting->preds) {
        if (keeps(way->src, chosen, target))
            continue;
        gimple_stmt_iterator place = gsi_last_nondebug_bb(way->src);
        gimple *last = gsi_stmt(place), *moved = gimple_copy(copy);
        if (last == copy_at_start(way->src) && gimple_assign_lhs(last) == chosen) {
            gimple_assign_set_rhs1(moved, gimple_assign_rhs1(last));
            gsi_insert_before(&place, moved, GSI_SAME_STMT);
            move_into_arms(way->src);
        } else {
            gsi_insert_after(&place, moved, GSI_SAME_STMT);
        }
    }
    remove_statement(copy);
}

/* GCC 16 needs no temporary for a variable in a register, and assigns to that in each arm. */
void remove_plain_self_copies(basic_block block)
{
    for (auto place = gsi_start_bb(block); !gsi_end_p(place);) {
        gimple *statement = gsi_stmt(place);
        gsi_next(&place);
        if (gimple_assign_single_p(statement) && is_gimple_reg(gimple_assign_lhs(statement)) &&
            gimple_assign_lhs(statement) == gimple_assign_rhs1(statement))
            remove_statement(statement);
    }
}

} // namespace

void remove_self_copies(const marked_loop &loop)
{
    for (basic_block block : loop.blocks)
        move_into_arms(block);
    for (basic_block block : loop.blocks)
        remove_plain_self_copies(block);
}

} // namespace accel
