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

/* Makes the current function offer the loop to the runtime, and run it itself only if told to. */
void insert_launch(const marked_loop &loop, const loop_contents &contents);

} // namespace accel

#endif
