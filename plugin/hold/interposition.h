/* Calls, as under -fPIC, of a function of this file that the dynamic linker may replace. */
#ifndef ACCEL_PLUGIN_HOLD_INTERPOSITION_H
#define ACCEL_PLUGIN_HOLD_INTERPOSITION_H

#include "plugin/middle/gimple.h"

namespace accel
{

/* Adds a test before a call. Returns an int that is 1 only if it will run this file's definition.
 */
tree test_definition(gimple *call);
/* Makes a call run `clone` whenever it would have run this file's definition. */
void call_in_place_of_definition(gcall *call, tree clone);

} // namespace accel

#endif
