#include "plugin/middle/captures.h"

#include "plugin/middle/checks.h"
#include "plugin/middle/members.h"

namespace accel
{
namespace
{

template <typename Visitor> void each_node(tree root, Visitor visit)
{
    auto callback = [](tree *node, int *walks_inside, void *visitor) {
        *walks_inside = EXPR_P(*node);
        (*static_cast<Visitor *>(visitor))(*node);
        return NULL_TREE;
    };
    walk_tree(&root, callback, &visit, nullptr);
}

bool is_automatic(tree variable)
{
    return TREE_CODE(variable) == SSA_NAME || (DECL_P(variable) && !is_global_var(variable));
}

} // namespace

tree capture::whole() const
{
    tree base = variable;
    while (handled_component_p(base))
        base = TREE_OPERAND(base, 0);
    return base;
}

std::vector<tree> targets_of(const gimple *statement)
{
    std::vector<tree> targets;
    if (gimple_get_lhs(statement))
        targets.push_back(gimple_get_lhs(statement));
    for (unsigned i = 0; is_gimple_call(statement) && i < gimple_call_num_args(statement); i++)
        if (TREE_CODE(gimple_call_arg(statement, i)) == ADDR_EXPR)
            targets.push_back(TREE_OPERAND(gimple_call_arg(statement, i), 0));
    return targets;
}

bool is_variable(tree node)
{
    return VAR_P(node) || TREE_CODE(node) == PARM_DECL || TREE_CODE(node) == RESULT_DECL ||
           TREE_CODE(node) == SSA_NAME;
}

bool is_scalar_type(tree type)
{
    if (SCALAR_FLOAT_TYPE_P(type))
        return TYPE_MODE(type) == TYPE_MODE(float_type_node) ||
               TYPE_MODE(type) == TYPE_MODE(double_type_node);
    return (INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type)) && TYPE_PRECISION(type) <= 64;
}

captures::captures(const marked_loop &loop) : m_loop(loop)
{
    basic_block block;
    FOR_EACH_BB_FN(block, cfun)
        for (auto place = gsi_start_bb(block); !gsi_end_p(place); gsi_next(&place))
            if (!is_gimple_debug(gsi_stmt(place)) && !gimple_clobber_p(gsi_stmt(place)) &&
                !is_annotation(gsi_stmt(place)))
                note_statement(gsi_stmt(place));
}

void captures::note_use(tree variable, basic_block block)
{
    usage &known = m_usages[variable];
    known.is_mentioned_outside |= !m_loop.contains(block);
    if (!known.assigns.count(block))
        known.uses_first.insert(block);
}

void captures::note_statement(gimple *statement)
{
    basic_block block = gimple_bb(statement);
    bool is_inside = m_loop.contains(block);
    tree target = gimple_get_lhs(statement);
    bool assigns_variable = target && is_variable(target);
    for (unsigned i = assigns_variable; i < gimple_num_ops(statement); i++) {
        /* An `asm` lists its operands, and is taken to use them all. */
        tree operand = gimple_op(statement, i);
        each_node(
            operand && TREE_CODE(operand) == TREE_LIST ? TREE_VALUE(operand) : operand,
            [&](tree node) {
                if (is_variable(node))
                    note_use(node, block);
                else if (is_inside && TREE_CODE(node) == ADDR_EXPR)
                    m_usages[get_base_address(TREE_OPERAND(node, 0))].is_address_taken_inside =
                        true;
            });
    }
    if (assigns_variable) {
        m_usages[target].assigns.insert(block);
        m_usages[target].is_assigned_inside |= is_inside;
        m_usages[target].is_mentioned_outside |= !is_inside;
    } else if (target && is_inside && is_variable(get_base_address(target))) {
        m_usages[get_base_address(target)].is_address_taken_inside = true;
    }
}

/* Whether some path from the start of a block uses the variable before assigning it. */
bool captures::is_live_at(tree variable, basic_block start, bool within_loop)
{
    const usage &known = m_usages[variable];
    std::set<basic_block> live;
    std::vector<basic_block> pending(known.uses_first.begin(), known.uses_first.end());
    while (!pending.empty()) {
        basic_block block = pending.back();
        pending.pop_back();
        if ((within_loop && !m_loop.contains(block)) || !live.insert(block).second)
            continue;
        edge way;
        edge_iterator ways;
        FOR_EACH_EDGE(way, ways, block->preds)
            if (!known.assigns.count(way->src))
                pending.push_back(way->src);
    }
    return live.count(start);
}

bool captures::is_own_to_iteration(tree variable) const
{
    if (!DECL_P(variable))
        return false;
    const directive &clauses = *m_loop.clauses;
    if (is_automatic(variable) && clauses.declared_inside.count(key_of(variable)))
        return true;
    if (is_scalar_type(TREE_TYPE(variable)))
        return false;
    /* No address is computed from a `long double` but by way of an opaque value. */
    if (m_loop.is_unmarked() && is_gimple_reg(variable) && FLOAT_TYPE_P(TREE_TYPE(variable)) &&
        members_of(variable).empty())
        return true;
    auto known = m_usages.find(variable);
    bool is_temporary = VAR_P(variable) && is_automatic(variable) && DECL_ARTIFICIAL(variable) &&
                        !DECL_NONLOCAL_FRAME(variable) &&
                        (known == m_usages.end() || !known->second.is_mentioned_outside);
    return is_temporary || clauses.privates.count(key_of(variable));
}

bool captures::is_wanted_afterwards(tree variable)
{
    if (is_gimple_reg(variable))
        return !m_loop.is_unmarked() && is_live_at(variable, gimple_bb(m_loop.end), false);
    return !is_automatic(variable) || m_usages[variable].is_mentioned_outside;
}

capture captures::decide(tree variable)
{
    capture chosen;
    chosen.variable = variable;
    if (is_own_to_iteration(variable))
        return chosen;
    const usage &known = m_usages[variable];
    bool is_register = is_variable(variable) && is_gimple_reg(variable);
    bool is_scalar = is_scalar_type(TREE_TYPE(variable)),
         is_split = m_changed_members.count(variable);
    bool is_pointed_at =
        known.is_address_taken_inside && is_automatic(variable) && !TREE_READONLY(variable);
    chosen.is_written = known.is_assigned_inside || is_pointed_at || is_split;
    if (!is_register && !is_split && !(chosen.is_written && is_scalar))
        return address_of(variable);
    bool is_needed = is_live_at(variable, m_loop.header, true) || known.is_address_taken_inside;
    if (chosen.is_written && DECL_P(variable) && m_loop.clauses->privates.count(key_of(variable)))
        is_needed = false;
    chosen.is_yielded = chosen.is_written && is_wanted_afterwards(variable);
    if (chosen.is_written && !is_needed && !chosen.is_yielded)
        return chosen;
    chosen.how = passing::by_value;
    chosen.is_private = chosen.is_yielded && !is_needed && !known.is_address_taken_inside;
    chosen.has_alias = !is_register;
    chosen.is_only_named = is_scalar && !known.is_address_taken_inside;
    return is_scalar ? assign_slots(chosen) : pass_members(chosen);
}

capture captures::pass_members(capture whole)
{
    auto changed = m_changed_members.find(whole.variable);
    std::vector<tree> references = members_of(whole.variable);
    for (unsigned i = 0; i < references.size(); i++) {
        capture member = whole;
        member.variable = references[i];
        member.is_written &= changed == m_changed_members.end() || changed->second.count(i);
        member.is_yielded &= member.is_written;
        assign_slots(member);
    }
    whole.how = passing::by_members;
    return whole;
}

capture captures::assign_slots(capture chosen)
{
    if (chosen.has_alias)
        chosen.alias_slot = address_of(chosen.whole()).slot;
    chosen.slot = m_slot_count;
    m_slot_count += 1 + chosen.is_written;
    m_passed.push_back(chosen);
    return chosen;
}

capture captures::of(tree variable)
{
    if (!m_decided.count(variable))
        m_decided[variable] = decide(variable);
    return m_decided[variable];
}

void captures::share(tree variable)
{
    m_decided[variable] = address_of(variable);
}

capture captures::address_of(tree object)
{
    if (!m_addresses.count(object)) {
        capture chosen;
        chosen.variable = object;
        chosen.how = passing::by_address;
        m_addresses[object] = assign_slots(chosen);
    }
    return m_addresses[object];
}

std::vector<tree> captures::splittable() const
{
    std::vector<tree> variables;
    for (const auto &entry : m_usages) {
        tree variable = entry.first;
        const usage &known = entry.second;
        if (!variable || !is_variable(variable) || is_gimple_reg(variable) ||
            TREE_READONLY(variable) || is_own_to_iteration(variable))
            continue;
        bool may_change = known.is_assigned_inside || known.is_address_taken_inside;
        bool is_by_value_anyway = is_scalar_type(TREE_TYPE(variable)) &&
                                  (known.is_assigned_inside || is_automatic(variable));
        if (may_change && !is_by_value_anyway && !members_of(variable).empty())
            variables.push_back(variable);
    }
    return variables;
}

void captures::split(tree variable, const std::set<unsigned> &changed)
{
    m_changed_members[variable] = changed;
}

void captures::split_on_trial(tree variable)
{
    for (auto i = static_cast<unsigned>(members_of(variable).size()); i-- > 0;)
        m_changed_members[variable].insert(i);
    m_usages[variable].is_mentioned_outside = true;
}

std::vector<capture> captures::members(tree variable) const
{
    std::vector<capture> found;
    std::copy_if(m_passed.begin(), m_passed.end(), std::back_inserter(found),
                 [&](const capture &captured) {
                     return captured.how == passing::by_value && captured.whole() == variable;
                 });
    return found;
}

std::vector<tree> captures::flagged_in(tree target) const
{
    std::vector<tree> found;
    for (const capture &member : members(get_base_address(target)))
        if (member.is_written && overlap(member.variable, target))
            found.push_back(member.variable);
    return found;
}

const std::vector<capture> &captures::passed() const
{
    return m_passed;
}

std::vector<tree> captures::private_globals() const
{
    std::vector<tree> globals;
    for (const auto &decided : m_decided)
        if (decided.second.how == passing::none && !is_automatic(decided.first))
            globals.push_back(decided.first);
    std::sort(globals.begin(), globals.end(),
              [](tree one, tree other) { return DECL_UID(one) < DECL_UID(other); });
    return globals;
}

unsigned captures::slot_count() const
{
    return m_slot_count;
}

} // namespace accel
