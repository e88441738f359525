#include "codegen/passes/passes.h"

bool pass_simplify(struct air_function *function)
{
    bool changed = false;
    for (bool again = true; again; changed |= again) {
        again = pass_flow(function);
        again |= pass_hoist(function);
        again |= pass_fold(function);
        again |= pass_prune(function);
        /* Flattening judges by size, so it waits until the rest have nothing left to remove. */
        again = again || pass_flatten(function);
    }
    return changed;
}
