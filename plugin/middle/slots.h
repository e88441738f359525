/* The slots of abi.h, as GCC trees. */
#ifndef ACCEL_PLUGIN_MIDDLE_SLOTS_H
#define ACCEL_PLUGIN_MIDDLE_SLOTS_H

#include "plugin/middle/gimple.h"

namespace accel
{

/* `slots` is the address of the first. */
tree read_slot(tree slots, unsigned slot, tree type);
tree write_slot(tree slots, unsigned slot, tree value);

tree assignment(tree target, tree value);

} // namespace accel

#endif
