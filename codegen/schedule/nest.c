/* Searches of an analysed function. None allocates, since every launch makes them. */
#include "codegen/schedule/nest.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    /* More would crowd a GPU's local memory and a CPU device's stack. */
    MOST_OWN_BYTES = 4096,
};

bool nest_is_level_loop(const struct air_value *value, unsigned level)
{
    return value->op == AIR_LOOP && (value->flags & AIR_IS_LEVEL) && value->number == level;
}

struct air_value *nest_level_loop(const struct air_function *function, unsigned level)
{
    AIR_EACH_NESTED(value, &function->body)
        if (level == 0 ? value->op == AIR_LOOP : nest_is_level_loop(value, level))
            return value;
    abort();
}

bool nest_is_unconditional(const struct air_value *loop)
{
    for (; loop; loop = air_enclosing_loop(loop))
        if (loop->block != loop->block->body->first)
            return false;
    return true;
}

struct air_value *nest_level_bound(const struct air_function *function, unsigned level)
{
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == AIR_LEVEL && value->number == level)
            return air_operand(value, 0);
    abort();
}

bool nest_is_count(const struct air_function *function, unsigned id)
{
    AIR_EACH_NESTED(loop, &function->body)
        if (loop->op == AIR_LOOP && air_operand(loop, 0)->id == id)
            return true;
    return false;
}

bool nest_has_empty_loop(const struct plan *plan)
{
    AIR_EACH_NESTED(loop, &plan->function->body) {
        const struct air_value *count = loop->op == AIR_LOOP ? air_operand(loop, 0) : NULL;
        if (count && count->op != AIR_CONST && !air_enclosing_loop(count) &&
            plan->values[count->id] == 0)
            return true;
    }
    return false;
}

uint64_t nest_private_bytes(const struct air_function *function)
{
    uint64_t bytes = 0;
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == AIR_PRIVATE)
            bytes += nest_region_bytes(value);
    return bytes;
}

uint64_t nest_region_bytes(const struct air_value *region)
{
    return roundup(region->number, NEST_REGION_ALIGNMENT);
}

bool nest_privates_fit(const struct air_function *function)
{
    return nest_private_bytes(function) <= MOST_OWN_BYTES;
}

bool nest_is_sized_at_launch(const struct air_value *value)
{
    if (value->op != AIR_RESERVE)
        return false;
    const struct air_value *bytes = air_operand(value, 1);
    return bytes->op != AIR_CONST || bytes->number > air_operand(value, 0)->number;
}

bool nest_needs_scratch(const struct air_function *function)
{
    AIR_EACH_VALUE(value, function->body.first)
        if (nest_is_sized_at_launch(value))
            return true;
    return !nest_privates_fit(function);
}

static uint64_t reserved_bytes(const struct plan *plan, const struct air_value *value)
{
    return value->op == AIR_RESERVE ? plan->values[air_operand(value, 1)->id] : 0;
}

uint64_t nest_scratch_bytes(const struct plan *plan)
{
    uint64_t bytes = nest_privates_fit(plan->function) ? 0 : nest_private_bytes(plan->function);
    AIR_EACH_VALUE(value, plan->function->body.first)
        if (nest_is_sized_at_launch(value))
            bytes += reserved_bytes(plan, value);
    return bytes;
}

uint64_t nest_variable_stack_bytes(const struct plan *plan)
{
    uint64_t bytes = 0;
    AIR_EACH_VALUE(value, plan->function->body.first)
        if (value->flags & AIR_IS_OBJECT)
            bytes += reserved_bytes(plan, value);
    return bytes;
}

const char *nest_largest_private(const struct plan *plan)
{
    const char *name = NULL;
    uint64_t most = 0;
    AIR_EACH_VALUE(value, plan->function->body.first) {
        uint64_t bytes = value->op == AIR_PRIVATE ? value->number : reserved_bytes(plan, value);
        if (bytes > most) {
            most = bytes;
            name = value->op == AIR_PRIVATE ? value->text : air_operand(value, 0)->text;
        }
    }
    return name ? name : "";
}
