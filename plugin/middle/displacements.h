/* A chunk works on its own copy of an array by adding a displacement to the address in each
   statement that accesses it. So it does not matter how the pointer is come by. This finds those
   statements, and detours.h rewrites them. It also finds those that load a guess. */
#ifndef ACCEL_PLUGIN_MIDDLE_DISPLACEMENTS_H
#define ACCEL_PLUGIN_MIDDLE_DISPLACEMENTS_H

#include "plugin/middle/detours.h"
#include "plugin/middle/reader.h"

struct plan;

namespace accel
{

struct displaced_statement {
    detour load, store; /* a call's operands may take either, so it has the two alike */
    detour mark;        /* for repeating the store, as in plan/accumulator.h */
    bool marks_only_nans = false;
    bool loads_guess = false; /* for a compare-exchange, while other threads change that memory */
    /* For a call whose callee holds such statements, the activation that it begins; else 0. */
    air_position callee = 0;
};

class displacements
{
public:
    /* Takes note of the accesses in a function that `source` has read, before its analysis. */
    displacements(const reader &source, air_function *function);
    /* After analysis. Flags as `loose` each region that a statement knows only by its addresses,
       and as `seq` each that one cannot be displaced for. Says why if no chunk can be made. */
    std::unique_ptr<refusal> settle(const plan &analysed);

    displaced_statement of(origin statement) const;

private:
    void note_accesses(const air_function *function);
    std::set<air_position> recursive_activations() const;
    std::unique_ptr<refusal> settle_guesses(const std::set<air_position> &recursive);
    displaced_statement &entry_for(air_position position);

    const std::map<air_position, origin> &m_origins;
    std::map<air_position, std::vector<air_value *>> m_accesses;
    std::map<std::pair<gimple *, air_position>, displaced_statement> m_statements;
};

} // namespace accel

#endif
