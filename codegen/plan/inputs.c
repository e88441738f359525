/* In `c[i] = 0; ...; c[i] += x`, the load sees nothing from before the loop, so `c` need not be
   uploaded. A store hides a load if it has the same offset and lies on every path to it. */
#include "codegen/plan/inputs.h"

#include "codegen/air/graph.h"
#include "codegen/air/vector.h"

static bool is_hidden(const struct plan *plan, const struct air_block_facts *flow,
                      air_values earlier_stores, const struct air_value *load)
{
    VECTOR_EACH(store, earlier_stores)
        if (air_operand(*store, 1) == air_operand(load, 1) && (*store)->number >= load->number &&
            plan_array_of(plan, *store) == plan_array_of(plan, load) &&
            air_dominates(flow, (*store)->block, load->block))
            return true;
    return false;
}

void inputs_find(struct plan *plan, struct air_function *arena)
{
    const struct air_block_facts *flow = air_find_flow(plan->function, arena);
    air_values stores = {0};
    for (unsigned i = 0; i < plan->array_count; i++)
        plan->arrays[i].ignores_contents = true;
    AIR_EACH_NESTED(value, &plan->function->body) {
        struct plan_array *array =
            air_is_access(value) && air_enclosing_loop(value) ? plan_array_of(plan, value) : NULL;
        if (!array || !array->ignores_contents)
            continue;
        if (value->op == AIR_STORE && !(value->flags & (AIR_IS_ATOMIC | AIR_IS_ADDS)))
            VECTOR_PUSH(arena, stores, value);
        else
            array->ignores_contents = is_hidden(plan, flow, stores, value);
    }
}
