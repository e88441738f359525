/* A chunk works on its own copy of an array by adding a displacement to the address in each
   statement that accesses it. So it does not matter how the pointer is come by. The displacements
   follow the slots: see plan_displacement_count. */
#ifndef ACCEL_PLUGIN_MIDDLE_DISPLACEMENTS_H
#define ACCEL_PLUGIN_MIDDLE_DISPLACEMENTS_H

#include "plugin/middle/reader.h"

struct plan;

namespace accel
{

enum { not_displaced = -1 };

/* The numbers of the displacements that one statement uses. */
struct displaced_statement {
    int load = not_displaced, store = not_displaced;
    int mark = not_displaced; /* for repeating the store, as in plan/accumulator.h */
    bool marks_only_nans = false;
    /* For a call whose callee holds such statements, the activation that it begins; else 0. */
    air_position callee = 0;
};

class displacements
{
public:
    /* Takes note of the accesses in a function that `source` has read, before its analysis. */
    displacements(const reader &source, air_function *function);
    /* After analysis. Flags as `seq` each region that a statement cannot be displaced for. */
    void settle(const plan &analysed);

    displaced_statement of(origin statement) const;

private:
    using numbering = std::map<const air_value *, int>;

    int common_number(const std::vector<air_value *> &accesses, air_op op,
                      const numbering &numbers);
    displaced_statement &entry_for(air_position position);

    const std::map<air_position, origin> &m_origins;
    std::map<air_position, std::vector<air_value *>> m_accesses;
    std::map<std::pair<gimple *, air_position>, displaced_statement> m_statements;
};

/* `address` plus a displacement, which is typed as a pointer so that GCC does not take the result
   to lie in the same object. */
tree displace_address(tree address, tree displacement);
/* The same for a reference to memory, which it may change. */
tree displace_reference(tree reference, tree displacement);

} // namespace accel

#endif
