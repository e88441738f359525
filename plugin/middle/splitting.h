/* Decides which structs, arrays and complex variables from outside a loop pass through slots, as
   one scalar for each member. */
#ifndef ACCEL_PLUGIN_MIDDLE_SPLITTING_H
#define ACCEL_PLUGIN_MIDDLE_SPLITTING_H

#include "plugin/middle/captures.h"

namespace accel
{

/* Splits those that the loop changes, and reaches only at constant offsets. */
void split_variables(const marked_loop &loop, captures &captured);

} // namespace accel

#endif
