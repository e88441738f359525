#include "codegen/analysis/sums.h"

static bool is_access_to(const struct air_value *value, const struct air_value *region)
{
    return (value->op == AIR_LOAD || value->op == AIR_STORE || value->op == AIR_ALIAS) &&
           air_operand(value, 0) == region;
}

/* Which operand of the sum that `store` writes is the element's old value, or -1. */
static int old_value_operand(const struct air_value *store)
{
    const struct air_value *sum = air_operand(store, 2);
    bool subtracts = sum->op == AIR_SUB || sum->op == AIR_FSUB;
    if (!subtracts && sum->op != AIR_ADD && sum->op != AIR_FADD)
        return -1;
    /* Another store in between could be to the same element, and would be lost. */
    for (const struct air_value *load = store->previous;
         load && load->op != AIR_STORE && load->op != AIR_LOOP; load = load->previous)
        for (unsigned i = 0; i < 2U - subtracts; i++)
            if (air_operand(sum, i) == load && is_access_to(load, air_operand(store, 0)) &&
                air_operand(load, 1) == air_operand(store, 1) && load->number == store->number)
                return (int)i;
    return -1;
}

static bool is_plain_update(const struct analysis *analysis, const struct air_value *store)
{
    const struct air_value *sum = air_operand(store, 2);
    int old = old_value_operand(store);
    return old >= 0 && analysis->users[sum->id].count == 1 &&
           analysis->users[air_operand(sum, (unsigned)old)->id].count == 1;
}

bool is_only_added_to(const struct analysis *analysis, const struct array *array)
{
    int unmatched_loads = 0;
    VECTOR_EACH(user, analysis->users[array->region->id]) {
        if (!is_access_to(*user, array->region))
            continue;
        if ((*user)->op == AIR_STORE && !is_plain_update(analysis, *user))
            return false;
        unmatched_loads += (*user)->op == AIR_STORE ? -1 : 1;
    }
    return unmatched_loads == 0;
}

const char *obstacle_to_sum(const struct analysis *analysis, const struct array *array)
{
    /* A host thread is given its zeros by a change of this pointer's slot. */
    bool can_redirect = array->region->op == AIR_PARAM && !(array->region->flags & AIR_IS_CALLEE);
    VECTOR_EACH(user, analysis->users[array->region->id]) {
        can_redirect &= is_access_to(*user, array->region) || (*user)->op == AIR_EXTENT;
        if ((*user)->op == AIR_STORE && air_type_is_float(air_operand(*user, 2)->type))
            return "floating-point elements";
        if ((*user)->op == AIR_STORE &&
            ((*user)->number < 4 || (*user)->number != array->accesses.items[0].value->number))
            return "narrow elements, or elements of different sizes";
    }
    return can_redirect ? NULL : "an array that is not simply a variable of the loop's function";
}

static void make_atomic(struct air_function *function, struct air_value *store)
{
    struct air_builder builder = air_before(function, store);
    const struct air_value *sum = air_operand(store, 2);
    struct air_value *amount = air_operand(sum, old_value_operand(store) == 0);
    store->operands[2] =
        air_binary(&builder, sum->op, air_constant(function, sum->type, 0), amount);
    store->flags |= AIR_IS_ADDS;
}

bool make_sums_atomic(struct analysis *analysis)
{
    VECTOR_EACH(array, analysis->arrays)
        VECTOR_EACH(user, analysis->users[array->region->id])
            if (array->is_sum && (*user)->op == AIR_STORE)
                make_atomic(analysis->function, *user);
    return true;
}
