/* The plan computes `(int)(t + step * dt)` as written. Host threads and host loops run GCC's code,
   which may fuse or regroup it. Where that changes a subscript or a test, the plan says nothing of
   what they will do. */
#include "codegen/analysis/freedom.h"
#include "codegen/analysis/reals.h"

static bool is_conversion(const struct air_value *value)
{
    return value->op == AIR_FTOSI || value->op == AIR_FTOUI;
}

static bool is_open_to_doubt(const struct analysis *analysis, const struct air_value *value)
{
    bool compares = value->op == AIR_FLT || value->op == AIR_FLE || value->op == AIR_FEQ ||
                    value->op == AIR_FNE;
    return (is_conversion(value) || compares) &&
           (rounds_freely(analysis, air_operand(value, 0)) ||
            (compares && rounds_freely(analysis, air_operand(value, 1))));
}

static struct air_value *build_is_settled(struct analysis *analysis, const struct air_value *value)
{
    struct air_builder host = host_builder(analysis);
    struct range left = real_invariant_range(analysis, air_operand(value, 0));
    struct range right =
        is_conversion(value) ? left : real_invariant_range(analysis, air_operand(value, 1));
    if (!left.least || !right.least)
        return air_constant(analysis->function, AIR_I1, 0);
    if (is_conversion(value))
        return air_binary(&host, AIR_FEQ, air_unary(&host, AIR_FTRUNC, left.least),
                          air_unary(&host, AIR_FTRUNC, left.most));
    struct air_value *are_apart =
        air_binary(&host, AIR_OR, air_binary(&host, AIR_FLT, left.most, right.least),
                   air_binary(&host, AIR_FLT, right.most, left.least));
    struct air_value *are_exact =
        air_binary(&host, AIR_AND, air_binary(&host, AIR_FEQ, left.least, left.most),
                   air_binary(&host, AIR_FEQ, right.least, right.most));
    return air_binary(&host, AIR_OR, are_apart, are_exact);
}

/* What is merely passed to the nest or yielded does not count. */
static air_values list_doubts(const struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    bool *is_relied_on = air_allocate(function, function->value_count, sizeof(bool));
    air_values doubts = {0};
    for (struct air_value *value = analysis->loop->block->last; value; value = value->previous) {
        bool is_result = value->op == AIR_YIELD || value->op == AIR_REDUCE;
        if (!is_relied_on[value->id] && (!air_has(value, AIR_PLAN) || is_result))
            continue;
        for (unsigned i = 0; i < value->operand_count; i++)
            is_relied_on[air_operand(value, i)->id] = true;
        if (value->id < analysis->source_values && is_open_to_doubt(analysis, value))
            VECTOR_PUSH(function, doubts, value);
    }
    return doubts;
}

bool check_roundings(struct analysis *analysis)
{
    air_values doubts = list_doubts(analysis);
    VECTOR_EACH(value, doubts)
        require(analysis, build_is_settled(analysis, *value),
                "a subscript, bound or test depends on how a floating-point expression is rounded; "
                "compute that before the loop");
    return true;
}
