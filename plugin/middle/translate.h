#ifndef ACCEL_PLUGIN_MIDDLE_TRANSLATE_H
#define ACCEL_PLUGIN_MIDDLE_TRANSLATE_H

#include "plugin/middle/launch.h"

namespace accel
{

/* Reads and analyses a loop of the current function, tells the user what came of it, and makes its
   chunk if it may run in parallel. It changes the function only by dropping copies of a variable
   to itself, and by having failed assertions report through the runtime. */
loop_contents translate(const marked_loop &loop);

/* For a `parallel` loop that is part of another's nest. */
void check_inner_loop(const marked_loop &loop);

} // namespace accel

#endif
