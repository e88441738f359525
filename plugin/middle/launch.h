#ifndef ACCEL_PLUGIN_MIDDLE_LAUNCH_H
#define ACCEL_PLUGIN_MIDDLE_LAUNCH_H

#include "plugin/middle/captures.h"

namespace accel
{

/* What goes into a struct accel_loop. With no chunk, `text` is the refusal; else it is the AIR. */
struct loop_contents {
    std::string text;
    tree chunk = NULL_TREE;
    std::vector<capture> passed;
    unsigned slot_count = 0;
    uint64_t local_bytes = 0;
};

struct launch_site {
    gcall *call = nullptr;
    std::vector<basic_block> prepared; /* they touch nothing that the runtime has not made ready */
    gimple *join = nullptr;            /* follows the loop, wherever that ran; may be null */
    std::vector<tree> assigned;        /* by an inline run, unknown to the runtime */
    std::vector<tree> arrays;          /* the variables through which it reaches memory */
};

/* Makes the current function offer the loop to the runtime, and run it itself only if told to.
   The launch ends the hold, unless `set_keeps` gives it an int that says otherwise. */
launch_site insert_launch(const marked_loop &loop, const loop_contents &contents);
void set_keeps(const launch_site &site, tree keeps);

/* The address of a new array of slots in the current function. */
tree new_slots(unsigned count);
/* Whether a variable holds a launch's slots, which no device reaches. */
bool is_argument_block(tree variable);

/* GIMPLE for statements of the current function that have no branches. It draws no warnings. */
gimple_seq lowered(const std::vector<tree> &statements, location_t location);

} // namespace accel

#endif
