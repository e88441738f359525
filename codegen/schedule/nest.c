/* Searches of an analysed function. None allocates, since every launch makes them. */
#include "codegen/schedule/nest.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    REGION_ALIGNMENT = 16,
    /* More would crowd a GPU's local memory and a CPU device's stack. */
    MOST_OWN_BYTES = 4096,
};

struct air_value *nest_level_loop(const struct air_function *function, unsigned level)
{
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == AIR_LOOP &&
            (level == 0 || ((value->flags & AIR_IS_LEVEL) && value->number == level)))
            return value;
    abort();
}

struct air_value *nest_level_bound(const struct air_function *function, unsigned level)
{
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == AIR_LEVEL && value->number == level)
            return air_operand(value, 0);
    abort();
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
    return roundup(region->number, REGION_ALIGNMENT);
}

bool nest_needs_scratch(const struct air_function *function)
{
    return nest_private_bytes(function) > MOST_OWN_BYTES;
}

const char *nest_largest_private(const struct air_function *function)
{
    const struct air_value *largest = NULL;
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == AIR_PRIVATE && (!largest || value->number > largest->number))
            largest = value;
    return largest && largest->text ? largest->text : "";
}
