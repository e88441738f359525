/* Rewrites the statement after `#pragma accel atomic`. Its update of x becomes

       if (accel_is_concurrent()) a loop that compares and exchanges x; else the plain update;

   so that sequential runs pay nothing for it. The directive's marker stays, directly before that
   test, only where the update could be a reduction. middle/sharing.h takes it from there. */
#ifndef ACCEL_PLUGIN_FRONT_ATOMIC_H
#define ACCEL_PLUGIN_FRONT_ATOMIC_H

#include "plugin/front/c-api.h"

namespace accel
{

/* `target = value`, atomic in sequential runs too. Null if the target's type does not allow it. */
tree atomic_assignment(tree target, tree value, location_t location);

/* Leaves alone the directives that are misplaced. */
void lower_atomic_directives(tree *function_body);

} // namespace accel

#endif
