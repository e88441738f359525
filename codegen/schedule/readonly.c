/* A load from memory that nothing writes may use a faster cache, and may move ahead of stores. */
#include "codegen/schedule/steps.h"

void step_mark_readonly(struct air_function *function)
{
    bool *is_written = air_allocate(function, function->value_count, sizeof(bool));
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == AIR_STORE)
            is_written[air_operand(value, 0)->id] = true;
    AIR_EACH_NESTED(value, &function->body) {
        const struct air_value *region = value->op == AIR_LOAD ? air_operand(value, 0) : NULL;
        if (region && region->op == AIR_PARAM && !is_written[region->id] &&
            !(value->flags & AIR_IS_ORDERED))
            value->flags |= AIR_IS_READONLY;
    }
}
