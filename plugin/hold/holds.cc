/* A function that reaches a launch is instrumented in place, and may borrow its caller's hold. One
   that only touches memory is called in a hold through an instrumented clone. Nothing changes until
   every course is planned, since summaries and clones are made from the plain code. */
#include "plugin/hold/holds.h"

#include "plugin/hold/instrument.h"
#include "plugin/hold/report.h"
#include "plugin/hold/rounds.h"
#include "plugin/options.h"

namespace accel
{
namespace
{

bool has_several(const course &planned)
{
    return std::any_of(planned.steps.begin(), planned.steps.end(),
                       [](const step &each) { return each.launches() && !each.is_lone; });
}

class file_plan
{
public:
    file_plan(const file_launches &launches, const std::vector<function *> &with_loops);
    void carry_out();

private:
    course &add_course(function *source, const std::vector<launch_site> &launches, bool is_exposed);
    bool spread_lending(course &caller);
    void add_clones(const course &caller);

    callees m_callees;
    std::vector<std::unique_ptr<course>> m_courses;
    std::map<function *, course *> m_course_of; /* a clone's is under its original */
    std::map<function *, function *> m_clones;
};

file_plan::file_plan(const file_launches &launches, const std::vector<function *> &with_loops)
    : m_callees(with_loops)
{
    static const std::vector<launch_site> none;
    for (function *source : m_callees.launchers())
        m_course_of[source] =
            &add_course(source, launches.count(source) ? launches.at(source) : none, true);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (auto &planned : m_courses)
            has_changed |= spread_lending(*planned);
    }
    for (size_t i = 0; i < m_courses.size(); i++) {
        push_cfun(m_courses[i]->source);
        m_courses[i]->find_held();
        pop_cfun();
        add_clones(*m_courses[i]);
    }
}

course &file_plan::add_course(function *source, const std::vector<launch_site> &launches,
                              bool is_exposed)
{
    push_cfun(source);
    m_courses.push_back(std::make_unique<course>(launches, m_callees, is_exposed));
    pop_cfun();
    return *m_courses.back();
}

/* A hold of several launches outlasts the call that makes them. Returns whether anything changed.
 */
bool file_plan::spread_lending(course &caller)
{
    bool has_changed = false;
    for (step &call : caller.steps) {
        if (!call.is_borrower)
            continue;
        course &callee = *m_course_of.at(call.need.callee);
        if (call.is_lone && has_several(callee)) {
            call.is_lone = false;
            has_changed = true;
        }
        if (callee.is_lent == lending::never && caller.keeps(call)) {
            callee.is_lent = lending::sometimes;
            has_changed = true;
        }
    }
    return has_changed;
}

void file_plan::add_clones(const course &caller)
{
    for (const step &call : caller.steps) {
        function *original = call.need.callee;
        if (!call.is_held || !original || m_course_of.count(original))
            continue;
        m_clones[original] = clone_for_holds(original);
        course &cloned = add_course(m_clones[original], {}, m_callees.conduct_of(original).copies);
        cloned.is_lent = lending::always;
        m_course_of[original] = &cloned;
    }
}

void file_plan::carry_out()
{
    if (options.report)
        report_holds(m_courses, m_course_of);
    announce_rounds(m_courses);
    for (auto &planned : m_courses) {
        if (planned->is_lent == lending::never && !has_several(*planned))
            continue;
        push_cfun(planned->source);
        instrument(*planned, m_clones);
        pop_cfun();
    }
}

} // namespace

void add_holds(const file_launches &launches)
{
    std::vector<function *> with_loops;
    for (const auto &entry : launches)
        if (!entry.second.empty())
            with_loops.push_back(entry.first);
    file_plan(launches, with_loops).carry_out();
}

} // namespace accel
