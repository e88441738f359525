/* Numbers threads and groups, with axis 0 counting fastest. */
#include "codegen/schedule/grid.h"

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
