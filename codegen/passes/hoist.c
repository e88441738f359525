/* Moves each pure operation to just before the outermost loop that it does not depend on. */
#include "codegen/passes/passes.h"

bool is_invariant_in(const struct air_value *value, const struct air_value *loop)
{
    for (unsigned i = 0; i < value->operand_count; i++)
        if (air_is_inside(air_operand(value, i), loop))
            return false;
    return true;
}

bool may_trap(const struct air_value *value)
{
    if (!air_has(value, AIR_TRAPS))
        return false;
    const struct air_value *divisor = air_operand(value, 1);
    return divisor->op != AIR_CONST || air_is_constant(divisor, 0) || air_is_constant(divisor, -1);
}

static struct air_value *outermost_to_leave(const struct air_function *function,
                                            const struct air_value *value)
{
    struct air_value *left = NULL, *loop = air_enclosing_loop(value);
    for (; loop && is_invariant_in(value, loop); loop = air_enclosing_loop(loop))
        left = loop;
    /* Outside all loops of a loop's function lies the plan, where nothing traps. */
    bool reaches_plan = !loop && !function->is_kernel;
    return reaches_plan || !may_trap(value) ? left : NULL;
}

bool pass_hoist(struct air_function *function)
{
    bool changed = false;
    AIR_EACH_NESTED(value, &function->body) {
        if (!air_has(value, AIR_PURE) || air_has(value, AIR_PINNED))
            continue;
        struct air_value *loop = outermost_to_leave(function, value);
        if (loop)
            air_place(value, loop->block, loop);
        changed |= loop != NULL;
    }
    return changed;
}
