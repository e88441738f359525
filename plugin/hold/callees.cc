#include "plugin/hold/callees.h"

#include "plugin/middle/names.h"

#include <attribs.h>
#include <tree-inline.h>

namespace accel
{
namespace
{

/* Control must leave it only at calls and returns, and no other target may need its code. */
bool can_be_instrumented(const function *source)
{
    return !source->can_throw_non_call_exceptions && !cgraph_node::get(source->decl)->offloadable &&
           !lookup_attribute("naked", DECL_ATTRIBUTES(source->decl));
}

bool can_be_cloned(const function *source)
{
    return can_be_instrumented(source) && tree_versionable_function_p(source->decl) &&
           !lookup_attribute("target_clones", DECL_ATTRIBUTES(source->decl));
}

/* If every way through a function meets one of the causes, the first of them; else "". */
std::string find_unavoidable(function *source, const std::map<basic_block, std::string> &causes)
{
    std::string first;
    std::vector<basic_block> reached = {ENTRY_BLOCK_PTR_FOR_FN(source)};
    std::set<basic_block> seen;
    for (size_t i = 0; i < reached.size(); i++) {
        auto cause = causes.find(reached[i]);
        if (cause != causes.end()) {
            first = first.empty() ? cause->second : first;
            continue;
        }
        for (edge way : reached[i]->succs)
            if (seen.insert(way->dest).second)
                reached.push_back(way->dest);
    }
    return seen.count(EXIT_BLOCK_PTR_FOR_FN(source)) ? "" : first;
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
        if (call->call_stmt && likely_callee(call->call_stmt) == source)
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

bool callees::can_lend(function *caller, function *callee) const
{
    return m_reach_launches.count(caller) && can_borrow(callee);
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
            if (is_a<gresx *>(gsi_stmt(place)))
                continue;
            demand need = demand_of(gsi_stmt(place), false);
            found.own.add(need.own_conduct());
            if (need.callee)
                found.callees.insert(need.callee);
            if (need.kind == call_kind::unseen)
                found.releases.emplace(block, need.cause);
        }
    return found;
}

std::set<function *> callees::called_from(function *caller)
{
    std::set<function *> found;
    for (std::vector<function *> pending = {caller}; !pending.empty();) {
        const body &next = read_body(pending.back());
        pending.pop_back();
        for (function *called : next.callees)
            if (found.insert(called).second)
                pending.push_back(called);
    }
    return found;
}

conduct callees::conduct_of(function *callee)
{
    if (m_conducts.count(callee))
        return m_conducts[callee];
    conduct whole = read_body(callee).own;
    for (function *called : called_from(callee))
        whole.add(read_body(called).own);
    return m_conducts[callee] = whole;
}

bool callees::is_recursive(function *callee)
{
    return called_from(callee).count(callee);
}

/* What frees blocks before it ends the hold still saves copying them. */
std::string callees::find_obstacle(function *callee)
{
    std::string name = "'" + user_name(callee->decl) + "'";
    if (m_reach_launches.count(callee) || !can_be_cloned(callee))
        return "accel cannot see into " + name + "; make it a plain static function";
    if (conduct_of(callee).is_in_bulk)
        return "";
    std::string cause = find_unavoidable(callee, read_body(callee).releases);
    return cause.empty() ? "" : "in " + name + ", " + cause;
}

function *clone_for_holds(function *original)
{
    tree clone =
        cgraph_node::get(original->decl)
            ->create_version_clone_with_body(vNULL, nullptr, nullptr, nullptr, nullptr, "held")
            ->decl;
    cgraph_node::get(clone)->local = false; /* its address may yet be taken */
    DECL_NAME(clone) = DECL_NAME(original->decl);
    DECL_PURE_P(clone) = TREE_READONLY(clone) = DECL_LOOPING_CONST_OR_PURE_P(clone) = 0;
    return DECL_STRUCT_FUNCTION(clone);
}

} // namespace accel
