#include "codegen/target/params.h"

const struct air_value **list_params(const struct air_function *kernel, struct air_function *arena)
{
    const struct air_value **params = air_allocate(arena, kernel->value_count + 1, sizeof *params);
    AIR_EACH_VALUE(value, kernel->body.first)
        if (value->op == AIR_PARAM)
            params[value->number] = value;
    return params;
}

enum region_use *find_region_uses(const struct air_function *kernel, struct air_function *arena)
{
    enum region_use *uses = air_allocate(arena, kernel->value_count, sizeof *uses);
    AIR_EACH_NESTED(value, &kernel->body) {
        if (!air_is_access(value))
            continue;
        enum region_use *use = &uses[air_operand(value, 0)->id];
        if (value->op == AIR_STORE)
            *use = REGION_WRITTEN;
        else if (*use == REGION_UNCHANGING && !(value->flags & AIR_IS_READONLY))
            *use = REGION_READ;
    }
    return uses;
}

enum air_type accessed_type(const struct air_value *access)
{
    return access->op == AIR_STORE ? air_operand(access, 2)->type : access->type;
}
