#ifndef ACCEL_PLUGIN_MIDDLE_TRANSLATE_H
#define ACCEL_PLUGIN_MIDDLE_TRANSLATE_H

#include "plugin/middle/launch.h"

namespace accel
{

/* Reads and analyses a loop of the current function, tells the user what came of it, and makes its
   chunk if it may run in parallel. Leaves the function as it is. */
loop_contents translate(const marked_loop &loop);

/* For a `parallel` loop that is part of another's nest. */
void check_inner_loop(const marked_loop &loop);

} // namespace accel

#endif
