/* What must be learnt about a marked loop or block while it still has its scopes and statements. */
#ifndef ACCEL_PLUGIN_FRONT_LOOP_BODY_H
#define ACCEL_PLUGIN_FRONT_LOOP_BODY_H

#include "plugin/directive.h"

namespace accel
{

/* A `goto`, or anything else that names a label. */
struct jump {
    tree statement;
    tree label;
};

std::vector<jump> jumps_in(tree function_body);

/* Fills `declared_inside`, and refuses a loop that control can enter or leave in the middle or
   that holds OpenMP constructs other than atomics. `jumps` are those of the function. */
void examine_loop(tree loop, const std::vector<jump> &jumps, directive &record);

/* A jump or a case label by which control enters `statement` midway; else null. */
tree find_jump_into(tree statement, const std::vector<jump> &jumps);
/* A computed `goto` or an `asm goto` that may leave it, for which GCC runs no cleanups. */
tree find_untracked_exit(tree statement, const std::vector<jump> &jumps);

/* How many `for` loops the deepest nest in `statement` has. */
unsigned nest_depth(tree statement);

} // namespace accel

#endif
