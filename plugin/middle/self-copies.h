/* `at = x > best ? i : at` assigns `at` every time, yet only sometimes gives it a new value. */
#ifndef ACCEL_PLUGIN_MIDDLE_SELF_COPIES_H
#define ACCEL_PLUGIN_MIDDLE_SELF_COPIES_H

#include "plugin/middle/marked-loop.h"

namespace accel
{

/* Rewrites such statements of the loop as `if (x > best) at = i`. Adds and removes no block. */
void remove_self_copies(const marked_loop &loop);

} // namespace accel

#endif
