/* Joins each `routine` directive to the declaration that follows it. */
#ifndef ACCEL_PLUGIN_FRONT_ROUTINE_H
#define ACCEL_PLUGIN_FRONT_ROUTINE_H

#include "plugin/gcc.h"

namespace accel
{

void register_routines(const char *plugin_name);

/* Makes the next declaration a routine. `location` is the directive's. */
void expect_routine(location_t location);

} // namespace accel

#endif
