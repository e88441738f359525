/* Places a group's tile and a thread's copies in it. The last tile along an axis moves back to end
   with the nest, so all its positions are real, and the first few belong to the tile before.
   A skew moves all but the first back, so that the second begins likewise. */
#include "codegen/schedule/blocking/blocking.h"

#include "codegen/schedule/blocking/matrices.h"
#include "codegen/schedule/blocking/seal.h"
#include "codegen/schedule/blocking/triangles.h"
#include "codegen/schedule/blocking/ways.h"
#include "codegen/schedule/loops.h"
#include "codegen/schedule/totals.h"

static bool (*const special_ways[])(struct jam *jam, struct air_value *value) = {
    [BLOCK_PRODUCTS] = write_staged_loop, [BLOCK_MATRICES] = write_staged_loop,
    [BLOCK_WINDOWS] = write_window_loop,  [BLOCK_TRANSPOSES] = write_transposed_load,
    [BLOCK_LANES] = write_spread_loop,    [BLOCK_STREAMS] = write_access_in_runs,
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
    unsigned unit =
        (blocking->lanes_are_apart ? 1 : blocking->lanes) * (axis == 0 ? 1 : blocking->threads[0]);
    struct air_value *rest =
        air_binary_constant(builder, AIR_LSHR, jam->thread, __builtin_ctz(unit));
    return air_binary_constant(
        builder, AIR_MUL, air_binary_constant(builder, AIR_AND, rest, blocking->threads[axis] - 1),
        blocking->run[axis]);
}

static void place_copies(struct jam *jam, unsigned axis, struct air_value *tile_number)
{
    struct air_builder *builder = &jam->builder;
    unsigned tile = blocking_tile(jam->blocking, axis);
    struct air_value *start = air_binary_constant(builder, AIR_MUL, tile_number, tile);
    struct air_value *origin = start;
    if (axis == 0 && jam->blocking->skew) {
        origin = air_binary_constant(
            builder, AIR_SUB, air_binary_constant(builder, AIR_UMAX, start, jam->blocking->skew),
            jam->blocking->skew);
        start = air_binary(builder, AIR_UMAX, origin,
                           air_binary_constant(builder, AIR_UMIN, start, tile));
    }
    jam->origins[axis] =
        air_binary(builder, AIR_UMIN, origin,
                   air_binary_constant(builder, AIR_SUB,
                                       triangle_box_extent(jam->draft, builder, axis), tile));
    jam->places[axis] = find_place(jam, axis);
    struct air_value *first = slices_position(jam, axis, jam->places[axis]);
    jam->borrowed[axis] = air_binary(builder, AIR_SUB, start, jam->origins[axis]);
    for (unsigned copy = 0; copy < jam->copy_count && jam->positions[axis]; copy++)
        jam->copies[copy][jam->positions[axis]->id] =
            air_binary_constant(builder, AIR_ADD, first, jam_distance_of_copy(jam, axis, copy));
}

/* The anchor has what one iteration makes of the identities. */
static void add_to_totals(struct jam *jam, const struct air_value *anchor, unsigned copy)
{
    struct air_builder *builder = &jam->builder;
    struct air_value *is_own = jam_is_own(jam, copy);
    for (unsigned i = 0, part = 0; i < jam->draft->plan->reduction_count; i++) {
        const struct reduction *reduction = &jam->draft->plan->reductions[i];
        struct partial_code *totals = &jam->draft->totals[i];
        struct partial_code own = {
            air_select(builder, is_own, jam_copy_of(jam, air_operand(anchor, part++), copy),
                       air_constant(jam->function, reduction->type, reduction_identity(reduction))),
            NULL};
        if (totals->stamp)
            own.stamp =
                air_select(builder, is_own, jam_copy_of(jam, air_operand(anchor, part++), copy),
                           air_constant(jam->function, AIR_I64, 0));
        *totals = reduction_build_merge(builder, reduction, *totals, own);
    }
}

static void write_tile(struct jam *jam)
{
    uint64_t local_bytes = jam->local_bytes;
    AIR_EACH_VALUE(value, jam->kernel->body.first) {
        for (unsigned copy = 0; value->op == AIR_YIELD && copy < jam->copy_count; copy++)
            add_to_totals(jam, value, copy);
        if (value->op != AIR_YIELD)
            jam_value(jam, value);
    }
    if (jam->draft->plan->reduction_count && jam->local_bytes < local_bytes)
        jam_barrier(jam); /* the next tile uses the same */
}

/* The whole group skips a tile that lies outside. */
static void write_tile_of_triangle(struct jam *jam)
{
    struct air_value *guard = loop_if(
        &jam->builder, triangle_meets_tile(jam->draft, &jam->builder, jam->origins), 0, NULL);
    jam->builder = air_at_end(jam->function, guard->body.first);
    write_tile(jam);
    air_add(&jam->builder, AIR_NEXT, AIR_VOID, 0, NULL);
}

/* Along the first `axis_count` axes. Only a nest with reductions has fewer groups than tiles. */
static void walk_tiles(struct jam *jam, unsigned axis_count)
{
    struct air_builder *builder = &jam->builder;
    if (axis_count == 0) {
        (jam->blocking->triangle.level ? write_tile_of_triangle : write_tile)(jam);
        return;
    }
    unsigned axis = axis_count - 1;
    struct air_value *tile = air_leaf(builder, AIR_GROUP, AIR_I32, axis), *loop = NULL;
    if (jam->draft->plan->reduction_count) {
        struct air_value *groups = air_leaf(builder, AIR_GROUPS, AIR_I32, axis);
        struct air_value *last = air_binary_constant(
            builder, AIR_UDIV,
            air_binary_constant(builder, AIR_SUB, triangle_box_extent(jam->draft, builder, axis),
                                1),
            blocking_tile(jam->blocking, axis));
        struct air_value *further =
            air_binary(builder, AIR_UDIV, air_binary(builder, AIR_SUB, last, tile), groups);
        loop = totals_open_loop(jam->draft, builder,
                                air_binary_constant(builder, AIR_ADD, further, 1));
        tile = air_binary(builder, AIR_ADD, tile,
                          air_binary(builder, AIR_MUL, air_loop_index(loop), groups));
    }
    place_copies(jam, axis, tile);
    walk_tiles(jam, axis);
    if (loop)
        totals_close_loop(jam->draft, builder, loop);
}

static void start_copies(struct jam *jam)
{
    jam->copy_count = jam->blocking->copies[0] * jam->blocking->copies[1];
    jam->copies = air_allocate(jam->function, jam->copy_count, sizeof *jam->copies);
    for (unsigned copy = 0; copy < jam->copy_count; copy++)
        jam->copies[copy] =
            air_allocate(jam->function, jam->value_count, sizeof(struct air_value *));
    jam->thread = air_leaf(&jam->builder, AIR_THREAD, AIR_I32, 0);
}

static void study_model(struct jam *jam)
{
    jam->kernel = seal_kernel(jam->function);
    AIR_EACH_VALUE(value, jam->kernel->body.first)
        if (value->op == AIR_UNKNOWN)
            jam->positions[value->number] = value;
    if (jam->blocking->kind == BLOCK_WINDOWS)
        turn_windows(jam);
    if (jam->blocking->kind == BLOCK_LANES)
        prepare_spread_loops(jam);
    jam->value_count = jam->function->value_count;
    jam->variation = variation_find(jam->function, jam->kernel, jam->blocking);
    for (unsigned axis = 0; axis < 2; axis++)
        jam->strides[axis] = jam_strides(jam, jam->positions[axis]);
}

void step_block(struct draft *draft)
{
    struct air_function *function = draft->function;
    const struct blocking *blocking = &draft->variant->blocking;
    if (!variant_has_tiles(draft->variant))
        return;
    bool reduces = totals_anchor(draft);
    draft_tidy(draft);
    struct jam jam = {draft, blocking, function,
                      .local_bytes =
                          schedule_local_bytes(draft->limits) - (reduces ? TREE_LOCAL_BYTES : 0),
                      .write_specially = special_ways[blocking->kind]};
    study_model(&jam);
    struct air_value *ending = function->body.first->last;
    air_remove(ending);
    jam.builder = air_at_end(function, function->body.first);
    start_copies(&jam);
    totals_start(draft);
    walk_tiles(&jam, 2);
    air_place(ending, function->body.first, NULL);
    air_remove(jam.kernel);
    loops_dissolve_ifs(function);
    totals_follow(draft);
}
