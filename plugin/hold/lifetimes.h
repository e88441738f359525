/* The lives of a function's own variables. A device must never write back into a dead one. */
#ifndef ACCEL_PLUGIN_HOLD_LIFETIMES_H
#define ACCEL_PLUGIN_HOLD_LIFETIMES_H

#include "plugin/hold/demands.h"

namespace accel
{

/* Whether variables may die at a statement. */
bool ends_scope(const gimple *statement);

class lifetimes
{
public:
    /* Makes the current function keep note of where its variable-length arrays are. */
    lifetimes();

    /* Those that a device could reach, which the call has written. */
    std::vector<byte_range> parameters() const;
    /* What a statement that ends a scope asks. */
    demand demand_at(const gimple *ending) const;

private:
    void track_scope(gcall *save);
    void track_array(gcall *allocation, gcall *save);

    std::set<tree> m_clobbered;
    std::map<gcall *, byte_range> m_arrays;
    std::map<tree, std::vector<byte_range>> m_scopes; /* by the variable with the stack's top */
    bool m_has_untracked = false;                     /* blocks from alloca */
};

} // namespace accel

#endif
