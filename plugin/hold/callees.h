/* How a hold goes on through calls to the file's own functions. */
#ifndef ACCEL_PLUGIN_HOLD_CALLEES_H
#define ACCEL_PLUGIN_HOLD_CALLEES_H

#include "plugin/hold/demands.h"

namespace accel
{

class callees
{
public:
    /* `with_loops` are the functions that have launches of their own. */
    explicit callees(const std::vector<function *> &with_loops);

    /* Those that reach a launch and can account for their accesses, in the order of the source. */
    std::vector<function *> launchers() const;
    /* Whether both are among them, and a call of the callee will neither vanish nor go elsewhere.
     */
    bool can_lend(function *caller, function *callee) const;

    /* The rest are for a callee that cannot borrow the hold. */
    conduct conduct_of(function *callee);
    bool is_recursive(function *callee);
    /* Why no hold can outlast a call of it, or "". */
    std::string find_obstacle(function *callee);

private:
    struct body {
        conduct own;
        std::set<function *> callees;
        std::map<basic_block, std::string> releases; /* with their causes */
    };

    bool can_borrow(function *callee) const;
    std::set<function *> called_from(function *caller);
    void add_launcher(function *source);
    const body &read_body(function *source);

    std::set<function *> m_reach_launches;
    std::map<function *, body> m_bodies;
    std::map<function *, conduct> m_conducts;
};

/* A local copy of a function, with the same static variables. */
function *clone_for_holds(function *original);

} // namespace accel

#endif
