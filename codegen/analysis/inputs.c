#include "codegen/analysis/inputs.h"

#include "codegen/analysis/regions.h"

struct walk walk_new(const struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    return (struct walk){analysis, air_allocate(function, function->value_count, sizeof(bool))};
}

bool walk_enter(struct walk *walk, const struct air_value *value)
{
    if (!is_variant(walk->analysis, value) || walk->is_visited[value->id])
        return false;
    walk->is_visited[value->id] = true;
    return true;
}

air_values inputs_of(const struct analysis *analysis, const struct air_value *value)
{
    const struct air_value *loop = air_enclosing_loop(value);
    if (value == air_loop_index(loop))
        return (air_values){loop->operands, 1};
    if (value->op == AIR_ARG || value->op == AIR_RESULT)
        return sources_of(analysis, value);
    bool has_inputs = value->op != AIR_LOAD && !air_has(value, AIR_PINNED);
    return (air_values){value->operands, has_inputs ? value->operand_count : 0};
}
