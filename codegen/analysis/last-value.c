/* A variable that pointers reach may be assigned where no flag is raised, or keep its value where
   one is. Its flag can be trusted if the two flow through the same merges, side by side. */
#include "codegen/analysis/regions.h"
#include "codegen/analysis/web.h"

#include "codegen/passes/arguments.h"

struct pairing {
    const struct web *web;
    const struct air_value **flags; /* by id: the flag that a member has been paired with */
};

static bool merge_alike(const struct air_value *value, const struct air_value *flag)
{
    if (value->op != flag->op)
        return false;
    if (value->op == AIR_ARG)
        return value->block == flag->block;
    return (value->op == AIR_SELECT || value->op == AIR_RESULT) &&
           air_operand(value, 0) == air_operand(flag, 0);
}

static bool are_paired(struct pairing *pairing, const struct air_value *value,
                       const struct air_value *flag);

static bool have_paired_sources(struct pairing *pairing, const struct air_value *value,
                                const struct air_value *flag, unsigned first)
{
    air_values values = sources_of(pairing->web->analysis, value);
    air_values flags = sources_of(pairing->web->analysis, flag);
    if (values.count != flags.count)
        return false;
    for (unsigned i = first; i < values.count; i++)
        if (!are_paired(pairing, values.items[i], flags.items[i]))
            return false;
    return true;
}

static bool are_paired(struct pairing *pairing, const struct air_value *value,
                       const struct air_value *flag)
{
    const bool *holds = pairing->web->holds;
    if (!holds[value->id])
        return air_is_constant(flag, 1);
    if (pairing->flags[value->id])
        return pairing->flags[value->id] == flag;
    pairing->flags[value->id] = flag;
    if (!merge_alike(value, flag))
        return false;
    if (value->op != AIR_SELECT)
        return have_paired_sources(pairing, value, flag, 0);
    return !holds[air_operand(value, 0)->id] &&
           are_paired(pairing, air_operand(value, 1), air_operand(flag, 1)) &&
           are_paired(pairing, air_operand(value, 2), air_operand(flag, 2));
}

bool web_keeps_last(const struct web *web, unsigned flag)
{
    struct air_function *function = web->analysis->function;
    struct pairing pairing = {
        web, air_allocate(function, function->value_count, sizeof(struct air_value *))};
    const struct air_value *carried_flag = air_loop_carried(web->analysis->loop, flag);
    pairing.flags[web->carried->id] = carried_flag;
    return !web->escape && have_paired_sources(&pairing, web->carried, carried_flag, 1);
}
