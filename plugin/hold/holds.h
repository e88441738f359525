/* Automatic residency: the compiler's side of abi-hold.h. */
#ifndef ACCEL_PLUGIN_HOLD_HOLDS_H
#define ACCEL_PLUGIN_HOLD_HOLDS_H

#include "plugin/middle/launch.h"

namespace accel
{

using file_launches = std::map<function *, std::vector<launch_site>>;

/* Lets data stay on devices between the file's launches, all of which have been inserted. */
void add_holds(const file_launches &launches);

} // namespace accel

#endif
