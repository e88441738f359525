/* The loops of a control-flow graph, however they were written and wherever they are entered. */
#ifndef ACCEL_PLUGIN_HOLD_CYCLES_H
#define ACCEL_PLUGIN_HOLD_CYCLES_H

#include "plugin/middle/gimple.h"

namespace accel
{

/* Blocks that all lead to each other. Abnormal edges do not count, since no hold survives one. */
struct cycle {
    std::vector<basic_block> blocks; /* by index */
    std::vector<basic_block> entries;

    std::vector<edge> ways_in() const;
    /* Without the entries, so that only inner cycles remain. */
    std::vector<basic_block> interior() const;
    /* Where it starts in the source. */
    location_t location() const;
};

/* The largest cycles among some blocks. */
std::vector<cycle> find_cycles(const std::vector<basic_block> &blocks);

} // namespace accel

#endif
