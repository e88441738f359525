#include "plugin/middle/chunk-scalars.h"

#include "plugin/middle/slots.h"

#include <tree-iterator.h>

extern "C" {
#include "codegen/plan/plan.h"
}

namespace accel
{
namespace
{

tree bits_of(tree number)
{
    tree type = build_nonstandard_integer_type(TYPE_PRECISION(TREE_TYPE(number)), true);
    return build1(VIEW_CONVERT_EXPR, type, number);
}

void add(tree statement, tree &list)
{
    append_to_statement_list_force(statement, &list);
}

} // namespace

chunk_scalars::chunk_scalars(const captures &captured, const plan &analysed, stand_ins &own,
                             tree slots)
    : m_captured(captured), m_stand_ins(own), m_slots(slots)
{
    for (unsigned i = 0; i < analysed.reduction_count; i++)
        m_reductions[analysed.reductions[i].slot] = &analysed.reductions[i];
}

tree chunk_scalars::start_watch(tree variable, const reduction &reduced)
{
    tree statements = NULL_TREE;
    watch &own = m_watches[variable];
    own.flag = m_stand_ins.new_variable(integer_type_node);
    bool is_always_assigned = reduced.has_assigned && !reduced.is_watched;
    add(assignment(own.flag, build_int_cst(integer_type_node, is_always_assigned)), statements);
    if (!reduced.has_assigned) {
        own.first_bits = m_stand_ins.new_variable(TREE_TYPE(bits_of(variable)));
        add(assignment(own.first_bits, bits_of(m_stand_ins.copy(variable))), statements);
    }
    return statements;
}

tree chunk_scalars::read_slots()
{
    tree statements = NULL_TREE, last_whole = NULL_TREE;
    for (const capture &captured : m_captured.passed()) {
        if (captured.how != passing::by_value)
            continue;
        if (captured.whole() != last_whole)
            m_stand_ins.give_own(last_whole = captured.whole());
        tree own = m_stand_ins.copy(captured.variable);
        add(assignment(own, read_slot(m_slots, captured.slot, TREE_TYPE(own))), statements);
        auto found = m_reductions.find(captured.slot);
        if (found != m_reductions.end() &&
            (found->second->has_assigned || reduction_restarts_at_nan(found->second->kind)))
            add(start_watch(captured.variable, *found->second), statements);
    }
    return statements;
}

tree chunk_scalars::raise_flag(tree variable, const watch &watched)
{
    tree raise = assignment(watched.flag, integer_one_node);
    if (!watched.first_bits)
        return raise;
    auto own = [&] { return m_stand_ins.copy(variable); };
    tree is_new_nan = build2(
        TRUTH_ANDIF_EXPR, boolean_type_node, build2(NE_EXPR, boolean_type_node, own(), own()),
        build2(NE_EXPR, boolean_type_node, bits_of(own()), watched.first_bits));
    return build3(COND_EXPR, void_type_node, is_new_nan, raise, NULL_TREE);
}

tree chunk_scalars::note(const gimple *statement)
{
    tree statements = NULL_TREE;
    for (tree target : targets_of(statement))
        for (tree variable : m_captured.flagged_in(target))
            if (m_watches.count(variable))
                add(raise_flag(variable, m_watches[variable]), statements);
    return statements;
}

tree chunk_scalars::write_slots()
{
    tree statements = NULL_TREE;
    for (const capture &captured : m_captured.passed()) {
        if (!m_reductions.count(captured.slot))
            continue;
        add(write_slot(m_slots, captured.slot, m_stand_ins.copy(captured.variable)), statements);
        if (m_watches.count(captured.variable))
            add(write_slot(m_slots, captured.slot + 1, m_watches[captured.variable].flag),
                statements);
    }
    return statements;
}

} // namespace accel
