#include "plugin/hold/report.h"

#include "plugin/middle/names.h"

namespace accel
{
namespace
{

using names = std::set<std::string>;

std::string spell(names listed)
{
    listed.erase("");
    std::string text;
    size_t left = listed.size();
    for (const std::string &name : listed)
        text += "'" + name + (--left > 1 ? "', " : left ? "' and " : "'");
    return text.empty() ? "data" : text;
}

bool enters_any(host_nest &, edge)
{
    return true;
}

bool enters_unreleased(host_nest &nest, edge)
{
    return nest.treated != host_nest::released;
}

/* Null if a step has none, since it is the hold's last. */
const step *next_launch(course &planned, const step &launching, bool must_be_itself)
{
    const step *found = nullptr;
    auto passes = [&](step &next) {
        if (!found && (must_be_itself ? &next == &launching : next.launches()))
            found = &next;
        return !found && !next.releases();
    };
    planned.follow({&launching}, false, passes, enters_unreleased);
    return found;
}

location_t innermost_loop(const std::vector<basic_block> &blocks, basic_block inside,
                          location_t outer)
{
    for (const cycle &loop : find_cycles(blocks))
        if (std::count(loop.blocks.begin(), loop.blocks.end(), inside))
            return innermost_loop(loop.interior(), inside, loop.location());
    return outer;
}

/* Scalars cost nothing to move. */
names written_arrays(const std::vector<const step *> &steps)
{
    names written;
    for (const step *each : steps) {
        tree target = gimple_get_lhs(each->statement);
        if (each->does.writes && !(target && DECL_P(target)))
            written.insert(target && !is_gimple_reg(target) ? user_name(target) : "");
    }
    return written;
}

void explain_nest(const host_nest &nest, const std::vector<const step *> &steps)
{
    location_t location = nest.loop.location();
    const refusal *declined = nest.footprint.declined.get();
    const std::string &unbounded = nest.footprint.unbounded;
    std::string cause = declined            ? declined->text
                        : unbounded.empty() ? "it has several entries"
                                            : unbounded;
    names written = written_arrays(steps);
    if (nest.treated == host_nest::released)
        inform(location, "all data leaves the device before this host loop: %s", cause.c_str());
    else if (nest.treated == host_nest::flushed || !unbounded.empty())
        inform(location, "all results are copied back before this host loop: %s", cause.c_str());
    else if (!written.empty())
        inform(location,
               "what this host loop writes of %s goes to the device again; to avoid that, mark it "
               "with %<#pragma accel parallel%>",
               spell(written).c_str());
}

void explain_step(const step &obstacle)
{
    location_t location = gimple_location(obstacle.statement);
    if (obstacle.releases())
        inform(location, "all data leaves the device here: %s", obstacle.need.cause.c_str());
    else
        inform(location, "all results are copied back here: %qs may read any memory",
               user_name(gimple_call_fndecl(obstacle.statement)).c_str());
}

class reporter
{
public:
    explicit reporter(const std::map<function *, course *> &course_of) : m_course_of(course_of)
    {
    }

    /* Returns whether it learnt anything. */
    bool study_calls(course &caller);
    void note_residents(course &planned) const;
    void note_obstacles(course &planned) const;

private:
    void follow_holds(course &planned, const course::step_visitor &visit,
                      const course::nest_visitor &enters) const;
    bool leads_to_launch(course &planned, const step &start) const;
    void add_arrays(const step &launching, bool only_globals, names &found,
                    std::set<function *> &seen) const;

    const std::map<function *, course *> &m_course_of;
    std::set<const course *> m_after_launch, m_before_launch;
};

/* Even from a lone launch, to find what makes it so. */
void reporter::follow_holds(course &planned, const course::step_visitor &visit,
                            const course::nest_visitor &enters) const
{
    std::vector<const step *> starts;
    for (const step &each : planned.steps)
        if (each.launches())
            starts.push_back(&each);
    auto passes = [&](step &next) { return visit(next) && !next.launches() && !next.releases(); };
    planned.follow(starts, m_after_launch.count(&planned), passes, enters);
}

bool reporter::leads_to_launch(course &planned, const step &start) const
{
    bool has_found = false;
    auto passes = [&](step &next) { return !(has_found |= next.launches()); };
    bool returns = planned.follow({&start}, false, passes, enters_any);
    return has_found || (returns && m_before_launch.count(&planned));
}

bool reporter::study_calls(course &caller)
{
    size_t known = m_after_launch.size() + m_before_launch.size();
    auto visit = [&](step &call) {
        if (m_course_of.count(call.need.callee))
            m_after_launch.insert(m_course_of.at(call.need.callee));
        return true;
    };
    follow_holds(caller, visit, enters_unreleased);
    for (const step &call : caller.steps)
        if (m_course_of.count(call.need.callee) && leads_to_launch(caller, call))
            m_before_launch.insert(m_course_of.at(call.need.callee));
    return m_after_launch.size() + m_before_launch.size() > known;
}

void reporter::add_arrays(const step &launching, bool only_globals, names &found,
                          std::set<function *> &seen) const
{
    if (launching.launch) {
        for (tree array : launching.launch->arrays)
            if (!only_globals || (VAR_P(array) && is_global_var(array)))
                found.insert(DECL_P(array) || EXPR_P(array) ? user_name(array) : "");
        return;
    }
    for (unsigned i = 0; !only_globals && i < gimple_call_num_args(launching.statement); i++) {
        tree argument = gimple_call_arg(launching.statement, i);
        if (POINTER_TYPE_P(TREE_TYPE(argument)) && !c_getstr(argument))
            found.insert(user_name(argument));
    }
    if (seen.insert(launching.need.callee).second)
        for (const step &inner : m_course_of.at(launching.need.callee)->steps)
            if (inner.launches())
                add_arrays(inner, true, found, seen);
}

void reporter::note_residents(course &planned) const
{
    std::map<location_t, names> by_loop;
    for (const step &each : planned.steps) {
        const step *next = each.launches() ? next_launch(planned, each, false) : nullptr;
        if (!next)
            continue;
        location_t location = gimple_location(each.statement);
        std::set<function *> seen;
        if (next_launch(planned, each, true)) {
            location = innermost_loop(planned.host_blocks(), gimple_bb(each.statement), location);
            add_arrays(each, false, by_loop[location], seen);
            continue;
        }
        names arrays;
        add_arrays(each, false, arrays, seen);
        inform(location, "%s can stay on the device from here to line %d", spell(arrays).c_str(),
               gimple_lineno(next->statement));
    }
    for (const auto &loop : by_loop)
        inform(loop.first, "%s can stay on the device across this loop",
               spell(loop.second).c_str());
}

void reporter::note_obstacles(course &planned) const
{
    std::set<const step *> reached;
    std::set<const host_nest *> nests;
    auto visit = [&](step &next) {
        reached.insert(&next);
        return true;
    };
    follow_holds(planned, visit, [&](host_nest &nest, edge entry) {
        nests.insert(&nest);
        return enters_unreleased(nest, entry);
    });
    for (const step *each : reached)
        if ((each->releases() || each->need.kind == call_kind::reads_anything) &&
            leads_to_launch(planned, *each))
            explain_step(*each);
    for (const host_nest *nest : nests)
        if (leads_to_launch(planned, *planned.steps_in(nest->loop)[0]))
            explain_nest(*nest, planned.steps_in(nest->loop));
    for (const rationed_loop &counted : planned.rationed) {
        const step *first = planned.steps_in(counted.loop)[0];
        if (reached.count(first) && leads_to_launch(planned, *first))
            inform(
                counted.loop.location(),
                "all data leaves the device if this host loop has more than %d iterations, since "
                "it may reach code that accel cannot see; move that out of the loop",
                rationed_loop::most_iterations);
    }
}

} // namespace

void report_holds(const std::vector<std::unique_ptr<course>> &courses,
                  const std::map<function *, course *> &course_of)
{
    reporter notes(course_of);
    for (bool has_learnt = true; has_learnt;) {
        has_learnt = false;
        for (const auto &planned : courses)
            has_learnt |= notes.study_calls(*planned);
    }
    for (const auto &planned : courses) {
        push_cfun(planned->source);
        notes.note_residents(*planned);
        notes.note_obstacles(*planned);
        pop_cfun();
    }
}

} // namespace accel
