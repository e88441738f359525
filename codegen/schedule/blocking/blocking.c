/* Places a group's tile and a thread's copies in it. The last tile along an axis moves back to end
   with the nest, so all its positions are real, and the first few belong to the tile before. */
#include "codegen/schedule/blocking/blocking.h"

#include "codegen/passes/passes.h"
#include "codegen/schedule/blocking/matrices.h"
#include "codegen/schedule/blocking/seal.h"
#include "codegen/schedule/blocking/ways.h"
#include "codegen/schedule/loops.h"

#include <sys/param.h>

/* More must be asked for at each launch. */
enum { MOST_LOCAL_BYTES = 48 << 10 };

static bool (*const special_ways[])(struct jam *jam, struct air_value *value) = {
    [BLOCK_PRODUCTS] = write_staged_loop, [BLOCK_MATRICES] = write_staged_loop,
    [BLOCK_WINDOWS] = write_window_loop,  [BLOCK_TRANSPOSES] = write_transposed_load,
    [BLOCK_LANES] = write_spread_loop,
};

unsigned blocking_tile(const struct blocking *blocking, unsigned axis)
{
    return blocking->threads[axis] * blocking->copies[axis];
}

static struct air_value *find_place(struct jam *jam, unsigned axis)
{
    const struct blocking *blocking = jam->blocking;
    if (blocking->kind == BLOCK_MATRICES)
        return matrices_place(jam, axis);
    struct air_builder *builder = &jam->builder;
    unsigned unit = blocking->lanes * (axis == 0 ? 1 : blocking->threads[0]);
    struct air_value *rest =
        air_binary_constant(builder, AIR_LSHR, jam->thread, __builtin_ctz(unit));
    return air_binary_constant(
        builder, AIR_MUL, air_binary_constant(builder, AIR_AND, rest, blocking->threads[axis] - 1),
        blocking->run[axis]);
}

static void place_copies(struct jam *jam, unsigned axis)
{
    struct air_builder *builder = &jam->builder;
    unsigned tile = blocking_tile(jam->blocking, axis);
    struct air_value *start =
        air_binary_constant(builder, AIR_MUL, air_leaf(builder, AIR_GROUP, AIR_I32, axis), tile);
    struct air_value *extent =
        air_resize(builder, AIR_I32, false, draft_axis_extent(jam->draft, builder, axis, AIR_I64));
    jam->origins[axis] =
        air_binary(builder, AIR_UMIN, start, air_binary_constant(builder, AIR_SUB, extent, tile));
    jam->places[axis] = find_place(jam, axis);
    struct air_value *first = slices_position(jam, axis, jam->places[axis]);
    jam->borrowed[axis] = air_binary(builder, AIR_SUB, start, jam->origins[axis]);
    for (unsigned copy = 0; copy < jam->copy_count && jam->positions[axis]; copy++)
        jam->copies[copy][jam->positions[axis]->id] =
            air_binary_constant(builder, AIR_ADD, first, jam_distance_of_copy(jam, axis, copy));
}

static void start_copies(struct jam *jam)
{
    jam->copy_count = jam->blocking->copies[0] * jam->blocking->copies[1];
    jam->copies = air_allocate(jam->function, jam->copy_count, sizeof *jam->copies);
    for (unsigned copy = 0; copy < jam->copy_count; copy++)
        jam->copies[copy] =
            air_allocate(jam->function, jam->value_count, sizeof(struct air_value *));
    jam->thread = air_leaf(&jam->builder, AIR_THREAD, AIR_I32, 0);
    place_copies(jam, 0);
    place_copies(jam, 1);
}

static void study_model(struct jam *jam)
{
    jam->kernel = seal_kernel(jam->function);
    AIR_EACH_VALUE(value, jam->kernel->body.first)
        if (value->op == AIR_UNKNOWN)
            jam->positions[value->number] = value;
    if (jam->blocking->kind == BLOCK_WINDOWS)
        turn_windows(jam);
    jam->value_count = jam->function->value_count;
    jam->variation = variation_find(jam->function, jam->kernel, jam->blocking->kind == BLOCK_LANES);
    for (unsigned axis = 0; axis < 2; axis++)
        jam->strides[axis] = jam_strides(jam, jam->positions[axis]);
}

void step_block(struct draft *draft)
{
    struct air_function *function = draft->function;
    const struct blocking *blocking = &draft->variant->blocking;
    if (blocking->kind == BLOCK_NOTHING)
        return;
    pass_simplify(function);
    step_mark_readonly(function);
    step_keep_in_registers(draft);
    pass_simplify(function);

    struct jam jam = {draft, blocking, function,
                      .local_bytes = MIN(draft->limits->local_bytes, MOST_LOCAL_BYTES),
                      .write_specially = special_ways[blocking->kind]};
    study_model(&jam);
    struct air_value *ending = function->body.first->last;
    air_remove(ending);
    jam.builder = air_at_end(function, function->body.first);
    start_copies(&jam);
    AIR_EACH_VALUE(value, jam.kernel->body.first)
        jam_value(&jam, value);
    air_place(ending, function->body.first, NULL);
    air_remove(jam.kernel);
    loops_dissolve_ifs(function);
}
