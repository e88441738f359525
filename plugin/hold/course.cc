#include "plugin/hold/course.h"

#include "plugin/hold/lifetimes.h"
#include "plugin/middle/names.h"

extern "C" {
#include "libgomp-offload/abi-hold.h"
}

namespace accel
{
namespace
{

/* Recursion is a loop with no summary, which must not announce its accesses one by one. */
void resolve_callee(step &call, callees &known)
{
    function *callee = call.need.callee;
    call.is_borrower = known.can_lend(cfun, callee);
    if (call.is_borrower)
        return;
    call.does = known.conduct_of(callee);
    std::string obstacle = call.does.is_harmless() ? "" : known.find_obstacle(callee);
    if (!obstacle.empty()) {
        call.need = demand_to_release(obstacle);
    } else if (call.does.is_harmless()) {
        call.need.callee = nullptr;
    } else if (call.does.touches_memory() && known.is_recursive(callee)) {
        call.need.callee = nullptr;
        call.need.kind = call_kind::reads_anything;
        if (call.does.writes || call.does.releases)
            call.need =
                demand_to_release("'" + user_name(callee->decl) +
                                  "' is recursive, so what it touches is unknown; use a loop");
    }
}

/* Nothing can be put on an edge that `longjmp` takes. */
bool can_be_counted(const cycle &loop)
{
    return std::none_of(loop.entries.begin(), loop.entries.end(), bb_has_abnormal_pred);
}

void choose_treatment(host_nest &nest)
{
    const cycle &loop = nest.loop;
    if (loop.entries.size() == 1)
        nest.footprint = summarise({loop.entries[0], loop.blocks, loop.location()});
    if (!nest.footprint.air.empty() && !nest.footprint.declined)
        nest.treated = host_nest::summarised;
    else
        nest.treated = nest.does.writes ? host_nest::released : host_nest::flushed;
}

} // namespace

bool step::launches() const
{
    return launch || is_borrower;
}

bool step::releases() const
{
    return need.kind == call_kind::unseen;
}

course::course(const std::vector<launch_site> &launches, callees &known, bool exposes_locals)
    : has_exposed_locals(exposes_locals)
{
    std::set<basic_block> prepared;
    for (const launch_site &launch : launches)
        prepared.insert(launch.prepared.begin(), launch.prepared.end());
    basic_block block;
    FOR_EACH_BB_FN(block, source) {
        if (prepared.count(block))
            continue;
        m_host_blocks.push_back(block);
        size_t first = steps.size();
        for (auto place = gsi_start_bb(block); !gsi_end_p(place); gsi_next(&place))
            add_step(gsi_stmt(place), launches, known);
        m_steps_of[block] = {first, steps.size()};
    }
    find_nests(m_host_blocks);
    find_companions();
}

void course::add_step(gimple *statement, const std::vector<launch_site> &launches, callees &known)
{
    step added{statement, {}, {}};
    for (const launch_site &launch : launches) {
        if (statement == launch.call)
            added.launch = &launch;
        if (statement == launch.join)
            for (tree variable : launch.assigned)
                added.need.before.push_back(range_of(variable, ACCEL_WRITES));
    }
    if (!added.launch && added.need.before.empty())
        added.need = demand_of(statement, has_exposed_locals);
    if (added.need.callee)
        resolve_callee(added, known);
    added.does.add(added.need.own_conduct());
    if (added.launches() || !added.does.is_harmless() || added.does.waits ||
        (has_exposed_locals && ends_scope(statement)))
        steps.push_back(std::move(added));
}

/* In the other loops, statements speak for themselves. */
void course::find_nests(const std::vector<basic_block> &blocks)
{
    for (cycle &loop : find_cycles(blocks)) {
        conduct does;
        bool launches = false;
        for (const step *each : steps_in(loop)) {
            does.add(each->does);
            launches |= each->launches();
        }
        if (!does.touches_memory() && !launches)
            continue;
        if (launches || does.is_in_bulk || does.releases) {
            find_nests(loop.interior());
            if (!launches && !does.is_in_bulk && can_be_counted(loop))
                rationed.push_back({loop, loop.ways_in()});
            continue;
        }
        for (basic_block block : loop.blocks)
            m_nest_of[block] = nests.size();
        nests.push_back({std::move(loop), does, host_nest::unreached, {}, {}});
    }
}

void course::find_companions()
{
    for (step &first : steps) {
        auto passes = [&](step &next) {
            if (next.launches())
                first.is_lone = next.is_lone = false;
            return !next.launches() && !next.releases();
        };
        if (first.launches())
            follow({&first}, false, passes, [](host_nest &, edge) { return true; });
    }
}

bool course::keeps(const step &launching) const
{
    return !launching.is_lone || is_lent != lending::never;
}

void course::find_held()
{
    std::vector<const step *> starts;
    for (const step &each : steps)
        if (each.launches() && keeps(each))
            starts.push_back(&each);
    auto passes = [](step &next) {
        next.is_held = true;
        return !next.launches() && !next.releases();
    };
    auto enters = [](host_nest &nest, edge entry) {
        if (nest.treated == host_nest::unreached)
            choose_treatment(nest);
        if (std::count(nest.held_entries.begin(), nest.held_entries.end(), entry) == 0)
            nest.held_entries.push_back(entry);
        return nest.treated != host_nest::released;
    };
    follow(starts, is_lent != lending::never, passes, enters);
}

/* An abnormal edge leaves only a statement that has ended the hold. */
bool course::follow(const std::vector<const step *> &starts, bool from_entry,
                    const step_visitor &passes, const nest_visitor &enters)
{
    std::vector<std::pair<basic_block, size_t>> pending;
    pending.reserve(starts.size() + 1);
    for (const step *start : starts)
        pending.emplace_back(gimple_bb(start->statement), start - steps.data() + 1);
    if (from_entry)
        pending.emplace_back(ENTRY_BLOCK_PTR_FOR_FN(source), 0);
    std::set<basic_block> seen;
    while (!pending.empty()) {
        basic_block block = pending.back().first;
        size_t next = pending.back().second, end = steps_of(block).second;
        pending.pop_back();
        auto own = m_nest_of.find(block);
        while (next < end && (own != m_nest_of.end() || passes(steps[next])))
            next++;
        if (next < end)
            continue;
        for (edge way : block->succs) {
            auto nest = m_nest_of.find(way->dest);
            bool is_entry =
                nest != m_nest_of.end() && (own == m_nest_of.end() || own->second != nest->second);
            if (!(way->flags & EDGE_ABNORMAL) && (!is_entry || enters(nests[nest->second], way)) &&
                seen.insert(way->dest).second)
                pending.emplace_back(way->dest, steps_of(way->dest).first);
        }
    }
    return seen.count(EXIT_BLOCK_PTR_FOR_FN(source));
}

const std::vector<basic_block> &course::host_blocks() const
{
    return m_host_blocks;
}

std::vector<const step *> course::steps_in(const cycle &loop) const
{
    std::vector<const step *> found;
    for (basic_block block : loop.blocks)
        for (size_t i = steps_of(block).first; i < steps_of(block).second; i++)
            found.push_back(&steps[i]);
    return found;
}

std::pair<size_t, size_t> course::steps_of(basic_block block) const
{
    auto found = m_steps_of.find(block);
    return found == m_steps_of.end() ? std::pair<size_t, size_t>() : found->second;
}

} // namespace accel
