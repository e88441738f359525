#include "plugin/hold/callees.h"

#include <attribs.h>
#include <tree-inline.h>

namespace accel
{
namespace
{

/* Control must leave it only at calls and returns. */
bool can_be_instrumented(const function *source)
{
    return !source->can_throw_non_call_exceptions &&
           !lookup_attribute("naked", DECL_ATTRIBUTES(source->decl));
}

} // namespace

callees::callees(const std::vector<function *> &with_loops)
{
    for (function *source : with_loops)
        add_launcher(source);
}

void callees::add_launcher(function *source)
{
    if (!m_reach_launches.insert(source).second || !can_borrow(source))
        return;
    for (cgraph_edge *call : cgraph_node::get(source->decl)->collect_callers())
        if (call->call_stmt && defined_callee(call->call_stmt) == source)
            add_launcher(DECL_STRUCT_FUNCTION(call->caller->decl));
}

std::vector<function *> callees::launchers() const
{
    std::vector<function *> found;
    std::copy_if(m_reach_launches.begin(), m_reach_launches.end(), std::back_inserter(found),
                 can_be_instrumented);
    std::sort(found.begin(), found.end(), [](const function *one, const function *other) {
        return one->funcdef_no < other->funcdef_no;
    });
    return found;
}

/* GCC may drop a call to a pure function, and may call another file's copy of an inline one. */
bool callees::can_borrow(function *callee) const
{
    tree name = callee->decl;
    return m_reach_launches.count(callee) && can_be_instrumented(callee) && !DECL_EXTERNAL(name) &&
           !DECL_PURE_P(name) && !TREE_READONLY(name);
}

bool callees::can_be_cloned(function *callee) const
{
    return !m_reach_launches.count(callee) && can_be_instrumented(callee) &&
           tree_versionable_function_p(callee->decl) &&
           !lookup_attribute("target_clones", DECL_ATTRIBUTES(callee->decl));
}

const callees::body &callees::read_body(function *source)
{
    if (m_bodies.count(source))
        return m_bodies[source];
    body &found = m_bodies[source];
    found.own.releases = m_reach_launches.count(source);
    if (found.own.releases)
        return found;
    basic_block block;
    FOR_EACH_BB_FN(block, source)
        for (auto place = gsi_start_bb(block); !gsi_end_p(place); gsi_next(&place)) {
            /* An exception comes only from a call that has been counted. */
            demand need =
                is_a<gresx *>(gsi_stmt(place)) ? demand() : demand_of(gsi_stmt(place), false);
            found.own.add(need.own_conduct());
            if (need.callee)
                found.callees.insert(need.callee);
        }
    return found;
}

conduct callees::conduct_of(function *callee)
{
    if (m_conducts.count(callee))
        return m_conducts[callee];
    conduct &whole = m_conducts[callee];
    std::set<function *> seen = {callee};
    for (std::vector<function *> pending = {callee}; !pending.empty();) {
        const body &next = read_body(pending.back());
        pending.pop_back();
        whole.add(next.own);
        for (function *called : next.callees)
            if (seen.insert(called).second)
                pending.push_back(called);
    }
    return whole;
}

function *clone_for_holds(function *original)
{
    tree clone =
        cgraph_node::get(original->decl)
            ->create_version_clone_with_body(vNULL, nullptr, nullptr, nullptr, nullptr, "held")
            ->decl;
    DECL_PURE_P(clone) = TREE_READONLY(clone) = DECL_LOOPING_CONST_OR_PURE_P(clone) = 0;
    return DECL_STRUCT_FUNCTION(clone);
}

} // namespace accel
