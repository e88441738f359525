/* The scalars that a small struct, array or complex variable is made of. */
#ifndef ACCEL_PLUGIN_MIDDLE_MEMBERS_H
#define ACCEL_PLUGIN_MIDDLE_MEMBERS_H

#include "plugin/middle/gimple.h"

namespace accel
{

/* A reference to each, such as box.low[1]; a scalar is its own only member. None if there are too
   many, or if some byte that matters belongs to no scalar of its own, as in a union or a bit-field.
 */
std::vector<tree> members_of(tree variable);
/* Takes a variable too. */
std::string member_spelling(tree member);
/* Whether two references with constant offsets have a byte in common. */
bool overlap(tree one, tree other);

} // namespace accel

#endif
