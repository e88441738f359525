/* Whether the program can look at what a loop leaves in an array. */
#ifndef ACCEL_PLUGIN_MIDDLE_LEFTOVERS_H
#define ACCEL_PLUGIN_MIDDLE_LEFTOVERS_H

#include "plugin/middle/captures.h"

namespace accel
{

/* Whether no statement outside the loop reads or passes on the array that `captured` is, or that it
   points to. What the loop itself does with the address is not examined. */
bool is_unread_outside(const marked_loop &loop, const capture &captured);

} // namespace accel

#endif
