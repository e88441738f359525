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
    /* Whether it is one of them, and a call that names it is sure to run this very code. */
    bool can_borrow(function *callee) const;
    /* For a function that cannot borrow. */
    conduct conduct_of(function *callee);
    bool can_be_cloned(function *callee) const;

private:
    struct body {
        conduct own;
        std::set<function *> callees;
    };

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
