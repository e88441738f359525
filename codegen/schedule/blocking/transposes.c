/* The tile is square. Each thread loads the element whose coordinates are its own, swapped. */
#include "codegen/schedule/blocking/blocking.h"
#include "codegen/schedule/blocking/slices.h"
#include "codegen/schedule/strides.h"
#include "codegen/schedule/blocking/ways.h"

struct square {
    struct air_value *region;
    unsigned row_length, bytes;
};

/* The place of the thread's first copy, with the axis that counts rows. */
static struct air_value *first_offset(struct jam *jam, struct square square, unsigned row_axis)
{
    struct air_builder *builder = &jam->builder;
    struct air_value *row =
        air_binary_constant(builder, AIR_MUL, jam->places[row_axis], square.row_length);
    struct air_value *cell = air_binary(builder, AIR_ADD, row, jam->places[!row_axis]);
    return air_resize(builder, AIR_I64, false,
                      air_binary_constant(builder, AIR_MUL, cell, square.bytes));
}

static struct air_value *offset_of(struct jam *jam, struct square square, unsigned row_axis,
                                   unsigned copy)
{
    unsigned cell = jam_distance_of_copy(jam, row_axis, copy) * square.row_length +
                    jam_distance_of_copy(jam, !row_axis, copy);
    return air_binary_constant(&jam->builder, AIR_ADD, first_offset(jam, square, row_axis),
                               cell * square.bytes);
}

static void fill(struct jam *jam, struct square square, struct air_value *load)
{
    struct air_value *firsts[] = {slices_position(jam, 0, jam->places[1]),
                                  slices_position(jam, 1, jam->places[0])};
    air_values loaded = {0};
    for (unsigned copy = 0; copy < jam->copy_count; copy++) {
        struct point point = {.loop = jam->kernel};
        for (unsigned axis = 0; axis < 2; axis++)
            point.positions[axis] = air_binary_constant(&jam->builder, AIR_ADD, firsts[axis],
                                                        jam_distance_of_copy(jam, !axis, copy));
        VECTOR_PUSH(jam->function, loaded, slices_evaluate(jam, load, point));
    }
    for (unsigned copy = 0; copy < loaded.count; copy++)
        air_store(&jam->builder, square.bytes, square.region, offset_of(jam, square, 1, copy),
                  loaded.items[copy]);
}

static bool is_scattered(struct jam *jam, const struct air_value *value)
{
    return value->op == AIR_LOAD && air_enclosing_loop(value) == jam->kernel &&
           jam->variation[value->id] == VARIES_BOTH &&
           stride_of_access(jam->strides[0], value) > STRIDE_NEAR &&
           stride_is_near(stride_of_access(jam->strides[1], value)) &&
           slices_find(jam, jam->kernel)[value->id];
}

/* With one cell more in a row, a column's cells lie in different banks. */
bool write_transposed_load(struct jam *jam, struct air_value *value)
{
    if (!is_scattered(jam, value))
        return false;
    unsigned side = blocking_tile(jam->blocking, 0), bytes = air_type_bits(value->type) / 8;
    struct square square = {jam_new_local(jam, (uint64_t)side * (side + 1) * bytes), side + 1,
                            bytes};
    if (!square.region)
        return false;
    fill(jam, square, value);
    jam_barrier(jam);
    for (unsigned copy = 0; copy < jam->copy_count; copy++)
        jam_set(jam, value, copy,
                air_load(&jam->builder, value->type, bytes, square.region,
                         offset_of(jam, square, 0, copy)));
    return true;
}
