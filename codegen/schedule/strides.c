#include "codegen/schedule/strides.h"

#include <stdlib.h>
#include <sys/param.h>

static unsigned largest_of_operands(const unsigned *strides, const struct air_value *value,
                                    unsigned first)
{
    unsigned largest = 0;
    for (unsigned i = first; i < value->operand_count; i++)
        largest = MAX(largest, strides[air_operand(value, i)->id]);
    return largest;
}

static unsigned scaled(unsigned stride, const struct air_value *factor, bool is_shift)
{
    if (stride == 0 || factor->op != AIR_CONST)
        return stride ? STRIDE_FAR : 0;
    double size = is_shift ? (double)(UINT64_C(1) << factor->number % 64)
                           : (double)air_signed(factor->type, factor->number);
    return (unsigned)MIN(MAX(size, -size) * stride, STRIDE_FAR);
}

static unsigned find_stride(const unsigned *strides, const struct air_value *value)
{
    switch (value->op) {
    case AIR_MUL:
    case AIR_SHL: {
        const struct air_value *left = air_operand(value, 0), *right = air_operand(value, 1);
        return strides[right->id] ? scaled(strides[right->id], left, false)
                                  : scaled(strides[left->id], right, value->op == AIR_SHL);
    }
    case AIR_LOAD:
        return strides[air_operand(value, 1)->id] ? STRIDE_FAR : 0;
    case AIR_SELECT:
        return largest_of_operands(strides, value, 1);
    case AIR_AT:
        return MAX(strides[air_operand(value, 0)->id], strides[air_operand(value, 1)->id]);
    default:
        return value->op == AIR_LOOP ? 0 : largest_of_operands(strides, value, 0);
    }
}

static bool is_level_index(const struct air_value *value)
{
    const struct air_value *loop = air_enclosing_loop(value);
    return loop && (loop->flags & AIR_IS_LEVEL) && value == air_loop_index(loop);
}

/* All the loops of a level have one index. */
static bool is_variable(const struct air_value *value, const struct air_value *variable)
{
    return value == variable ||
           (variable && is_level_index(value) && is_level_index(variable) &&
            air_enclosing_loop(value)->number == air_enclosing_loop(variable)->number);
}

const unsigned *strides_find(const struct air_function *function, const struct air_value *variable,
                             const bool *is_still, struct air_function *arena)
{
    unsigned *strides = air_allocate(arena, function->value_count, sizeof *strides);
    AIR_EACH_NESTED(value, &function->body)
        if (!is_still || !is_still[value->id])
            strides[value->id] = is_variable(value, variable) ? 1 : find_stride(strides, value);
    return strides;
}

unsigned stride_of_access(const unsigned *strides, const struct air_value *access)
{
    return strides[air_operand(access, 1)->id];
}

bool stride_is_near(unsigned bytes)
{
    return bytes > 0 && bytes <= STRIDE_NEAR;
}
