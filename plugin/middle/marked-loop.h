/* Where a `parallel` loop lies in its function's control-flow graph. */
#ifndef ACCEL_PLUGIN_MIDDLE_MARKED_LOOP_H
#define ACCEL_PLUGIN_MIDDLE_MARKED_LOOP_H

#include "plugin/middle/gimple.h"

#include "plugin/directive.h"

namespace accel
{

struct marked_loop {
    const directive *clauses;
    gcall *begin;         /* last in its block; null for an unmarked loop */
    gcall *end = nullptr; /* first in its block; null if the loop has no single way in and out */
    std::vector<basic_block> blocks;
    basic_block header = nullptr; /* where each iteration starts; null if there is no cycle */
    edge exit = nullptr; /* from a test that every iteration makes; null if there is none */
    bool has_abnormal_exit = false;

    /* A loop of host code, which has only its header and its blocks; see summary/summary.h. */
    bool is_unmarked() const
    {
        return header && !begin;
    }
    bool contains(basic_block block) const;
};

/* The `parallel` loops of the current function, each before those inside it. Splits blocks. */
std::vector<marked_loop> find_marked_loops();

/* Removes the markers that the current function still has. */
void remove_markers();

marker_kind marker_kind_of(const gimple *statement);
const directive &directive_of(const gimple *marker);

} // namespace accel

#endif
