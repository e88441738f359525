#ifndef ACCEL_PLUGIN_HOLD_INSTRUMENT_H
#define ACCEL_PLUGIN_HOLD_INSTRUMENT_H

#include "plugin/hold/course.h"

namespace accel
{

/* Makes the current function follow abi-hold.h along its course. `clones` has a copy of each
   function without a launch that it calls in a hold. */
void instrument(const course &planned, const std::map<function *, function *> &clones);

} // namespace accel

#endif
