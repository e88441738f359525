/* Searches of an analysed function. None allocates, since every launch makes them. */
#include "codegen/schedule/nest.h"

#include <stdlib.h>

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
            bytes += value->number;
    return bytes;
}
