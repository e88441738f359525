#ifndef ACCEL_PLUGIN_MIDDLE_NAMES_H
#define ACCEL_PLUGIN_MIDDLE_NAMES_H

#include "plugin/middle/gimple.h"

namespace accel
{

/* What the user calls a variable, or the array or member that a reference lies in: `s->data` for
   s->data[i]. Empty if GCC made it up. */
std::string user_name(tree reference);

} // namespace accel

#endif
