#ifndef ACCEL_PLUGIN_MIDDLE_ROUTINE_H
#define ACCEL_PLUGIN_MIDDLE_ROUTINE_H

#include "plugin/middle/gimple.h"

namespace accel
{

/* Whether this file has the definition of a routine that other files can call. */
bool is_exported_routine(tree function);

/* Reads the current function, which is such a routine, and puts its AIR into the object. If it
   breaks the rules, the user is told, and the reason goes there instead. */
void translate_routine();

} // namespace accel

#endif
