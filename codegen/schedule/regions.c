/* Redirects accesses from regions to the one that now holds them. */
#include "codegen/schedule/regions.h"

void regions_merge(struct air_function *function, struct air_value *whole,
                   struct air_value *const *starts)
{
    AIR_EACH_NESTED(access, &function->body) {
        struct air_value *start = air_is_access(access) ? starts[air_operand(access, 0)->id] : NULL;
        if (!start)
            continue;
        struct air_builder builder = air_before(function, access);
        access->operands[0] = whole;
        access->operands[1] = air_binary(&builder, AIR_ADD, start, air_operand(access, 1));
    }
}
