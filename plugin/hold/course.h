/* Where in a function a hold may be active, and what each statement and host loop needs of it. */
#ifndef ACCEL_PLUGIN_HOLD_COURSE_H
#define ACCEL_PLUGIN_HOLD_COURSE_H

#include "plugin/hold/callees.h"
#include "plugin/hold/cycles.h"
#include "plugin/middle/launch.h"
#include "plugin/summary/summary.h"

namespace accel
{

enum class lending { never, sometimes, always };

/* A statement that matters to a hold. */
struct step {
    gimple *statement;
    demand need;
    conduct does;
    const launch_site *launch = nullptr;
    bool is_borrower = false; /* it calls a function that launches */
    bool is_lone = true;      /* if it launches: no other launch of this call can share its hold */
    bool is_held = false;     /* a hold may be active before it, and it must speak for itself */

    bool launches() const;
    bool releases() const;
};

/* A host loop that touches memory and neither launches nor ends the hold, which gets ready for all
 * of it at once. */
struct host_nest {
    enum treatment { unreached, summarised, flushed, released };

    cycle loop;
    conduct does;
    treatment treated = unreached;
    summary footprint;
    std::vector<edge> held_entries;
};

/* A host loop that touches memory and may end the hold, so that it can have no summary. Its
   statements speak for themselves, which pays only if it is short. Otherwise it ends the hold. */
struct rationed_loop {
    static constexpr int most_iterations = 32;

    cycle loop;
    std::vector<edge> ways_in;
};

class course
{
public:
    using step_visitor = std::function<bool(step &)>;
    using nest_visitor = std::function<bool(host_nest &, edge)>;

    /* For the current function. */
    course(const std::vector<launch_site> &launches, callees &known, bool exposes_locals);

    function *const source = cfun;
    const bool has_exposed_locals;
    lending is_lent = lending::never;

    /* In the order of their blocks, and of the statements in each. */
    std::vector<step> steps;
    std::vector<host_nest> nests;
    std::vector<rationed_loop> rationed;

    /* Whether the hold may go on after a step that launches. */
    bool keeps(const step &launching) const;
    /* Settles `is_held` and the nests, once `is_lone` and `is_lent` are known. */
    void find_held();

    /* Visits all that can follow some steps, and the entry if asked, until a visitor says false.
       The steps in a nest are left out. Returns whether the function's end was reached. */
    bool follow(const std::vector<const step *> &starts, bool from_entry,
                const step_visitor &passes, const nest_visitor &enters);
    /* The blocks, but for the loops that the runtime makes ready. */
    const std::vector<basic_block> &host_blocks() const;
    std::vector<const step *> steps_in(const cycle &loop) const;

private:
    /* As a range of indices. */
    std::pair<size_t, size_t> steps_of(basic_block block) const;
    void add_step(gimple *statement, const std::vector<launch_site> &launches, callees &known);
    void find_nests(const std::vector<basic_block> &blocks);
    void find_companions();

    std::vector<basic_block> m_host_blocks;
    std::map<basic_block, std::pair<size_t, size_t>> m_steps_of;
    std::map<basic_block, size_t> m_nest_of;
};

} // namespace accel

#endif
