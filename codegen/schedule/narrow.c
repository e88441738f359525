/* GPUs have 32-bit registers, so a 64-bit index doubles the cost of counting. */
#include "codegen/schedule/loops.h"
#include "codegen/schedule/steps.h"

static bool can_narrow(const struct air_value *value)
{
    if (value->op != AIR_LOOP || !(value->flags & AIR_IS_NARROW))
        return false;
    /* A constant of all ones would come to mean no limit. */
    const struct air_value *count = air_operand(value, 0);
    return count->type == AIR_I64 && (count->op != AIR_CONST || count->number < UINT32_MAX);
}

void step_narrow(struct air_function *function)
{
    for (struct air_value *value = air_first(&function->body); value;
         value = air_following(value, &function->body)) {
        if (!can_narrow(value))
            continue;
        struct air_builder builder = air_before(function, value);
        loop_recount(function, value, air_constant(function, AIR_I64, 0),
                     air_resize(&builder, AIR_I32, false, air_operand(value, 0)));
    }
}
