/* In `rows[i] = malloc(n); rows[i][k] = 0;` the pointer that is loaded is the one just stored. So
   it leads to the iteration's own object, which nothing need be proved of. */
#include "codegen/analysis/state.h"

static bool is_allocated(const struct air_value *pointer)
{
    return pointer->op == AIR_OFFSET && air_operand(pointer, 0)->op == AIR_PRIVATE &&
           air_operand(pointer, 1)->op == AIR_OPAQUE;
}

static struct air_value *stored_before(const struct analysis *analysis, air_values stores,
                                       const struct air_value *load)
{
    VECTOR_EACH(store, stores)
        if (air_operand(*store, 0) == air_operand(load, 0) &&
            air_operand(*store, 1) == air_operand(load, 1) &&
            air_is_inside(load, air_enclosing_loop(*store)) &&
            air_dominates(analysis->flow, (*store)->block, load->block))
            return air_operand(*store, 2);
    return NULL;
}

/* If all the pointers that the loop stores are new, it does not matter which came last. */
static bool stores_only_new_pointers(const struct analysis *analysis)
{
    AIR_EACH_NESTED(store, &analysis->loop->body)
        if (store->op == AIR_STORE && air_operand(store, 2)->type == AIR_PTR &&
            !is_allocated(air_operand(store, 2)) && !air_is_constant(air_operand(store, 2), 0))
            return false;
    return true;
}

bool forward_allocations(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    air_values stores = {0};
    if (!stores_only_new_pointers(analysis))
        return true;
    analysis->flow = air_find_flow(function, function);
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        if (value->op == AIR_STORE && is_allocated(air_operand(value, 2)))
            VECTOR_PUSH(function, stores, value);
        struct air_value *pointer = value->op == AIR_LOAD && value->type == AIR_PTR
                                        ? stored_before(analysis, stores, value)
                                        : NULL;
        if (pointer)
            air_replace(value, pointer);
    }
    return true;
}
