/* Numbers threads and groups, with axis 0 counting fastest. */
#include "codegen/schedule/grid.h"

unsigned grid_group_size(const struct air_function *kernel)
{
    return kernel->group[0] * kernel->group[1] * kernel->group[2];
}

struct air_value *grid_new_local(struct air_function *kernel, uint64_t bytes)
{
    struct air_builder entry = air_before(kernel, kernel->body.first->first);
    return air_leaf(&entry, AIR_LOCAL, AIR_PTR, bytes);
}

struct air_value *grid_thread_number(struct air_builder *builder)
{
    struct air_value *number = air_constant(builder->function, AIR_I32, 0);
    for (unsigned axis = 3; axis-- > 0;) {
        unsigned size = builder->function->group[axis];
        if (size > 1)
            number =
                air_binary(builder, AIR_ADD, air_binary_constant(builder, AIR_MUL, number, size),
                           air_leaf(builder, AIR_THREAD, AIR_I32, axis));
    }
    return number;
}

struct air_value *grid_group_number(struct air_builder *builder)
{
    struct air_value *number = air_constant(builder->function, AIR_I32, 0);
    for (unsigned axis = 3; axis-- > 0;) {
        number = air_binary(builder, AIR_MUL, number, air_leaf(builder, AIR_GROUPS, AIR_I32, axis));
        number = air_binary(builder, AIR_ADD, number, air_leaf(builder, AIR_GROUP, AIR_I32, axis));
    }
    return air_resize(builder, AIR_I64, false, number);
}
