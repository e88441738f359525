/* Pointers that lead to an object of their own. */
#ifndef ACCEL_PLUGIN_MIDDLE_DISTINCT_H
#define ACCEL_PLUGIN_MIDDLE_DISTINCT_H

#include "plugin/middle/captures.h"

namespace accel
{

/* Whether it calls malloc or the like, whose result is a new object. */
bool is_allocation(const gimple *statement);

/* Flags the params of a loop of the current function that are `restrict`, or only ever hold what
   an allocation returned. */
void flag_distinct_pointers(air_function *loop, const captures &captured);

} // namespace accel

#endif
