/* Passes that keep a function's meaning, for loops and kernels alike. Each returns whether it
   changed anything. */
#ifndef ACCEL_PASSES_H
#define ACCEL_PASSES_H

#include "codegen/air/air.h"

/* Turns each cycle of blocks into a `loop`, and orders the blocks. Only params and privates may
   be used outside their own block, and no block may have arguments. */
bool pass_structure(struct air_function *function);
/* Turns private memory that is only accessed at constant offsets into values. */
bool pass_promote(struct air_function *function);
/* Folds operations and merges equal ones. */
bool pass_fold(struct air_function *function);
/* Removes unreachable blocks and needless jumps, arguments and carried values. */
bool pass_flow(struct air_function *function);
/* Turns short branches with no effects into selects. */
bool pass_flatten(struct air_function *function);
/* The same for longer branches, and ones that load. The loads are flagged `speculative`, and the
   launch must make all that they might reach safe to read. */
bool pass_speculate(struct air_function *function);
/* Removes values that nothing needs. */
bool pass_prune(struct air_function *function);
/* Moves pure operations out of the loops that they do not depend on. */
bool pass_hoist(struct air_function *function);
/* Repeats fold, flow, flatten, hoist and prune until nothing changes. */
bool pass_simplify(struct air_function *function);

/* Whether every operand of `value` comes from outside `loop`. */
bool is_invariant_in(const struct air_value *value, const struct air_value *loop);
/* Whether a pure value could stop a device if it ran where the source does not run it. */
bool may_trap(const struct air_value *value);

#endif
