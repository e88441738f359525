/* Each lane folds every so many iterations, from the identity. All lanes then merge their totals
   in one order, so each has the result. */
#include "codegen/schedule/blocking/folds.h"
#include "codegen/schedule/blocking/ways.h"

#include <sys/param.h>

enum { MOST_MERGED = 32, CELL_BYTES = 8 };

static struct air_value *merge(struct jam *jam, const struct reduction *fold, struct air_value *one,
                               struct air_value *other)
{
    return reduction_build_merge(&jam->builder, fold, (struct partial_code){one, NULL},
                                 (struct partial_code){other, NULL})
        .value;
}

static struct air_value *cell_of(struct jam *jam, struct air_value *thread, unsigned bytes)
{
    return air_resize(&jam->builder, AIR_I64, false,
                      air_binary_constant(&jam->builder, AIR_MUL, thread, bytes));
}

/* Merges the totals of `count` lanes that lie `pitch` apart. */
static void merge_round(struct jam *jam, const struct reduction *folds, air_values totals,
                        unsigned pitch, unsigned count)
{
    struct air_builder *builder = &jam->builder;
    struct air_value *first =
        air_binary_constant(builder, AIR_AND, jam->thread, -(int64_t)(pitch * count));
    air_values regions = {0};
    VECTOR_EACH(total, totals) {
        unsigned bytes = air_type_bits((*total)->type) / 8;
        struct air_value *region = jam_new_local(jam, (uint64_t)jam->function->group[0] * bytes);
        air_store(builder, bytes, region, cell_of(jam, jam->thread, bytes), *total);
        VECTOR_PUSH(jam->function, regions, region);
    }
    jam_barrier(jam);
    for (unsigned i = 0; i < regions.count; i++) {
        unsigned bytes = air_type_bits(folds[i].type) / 8;
        struct air_value *cell = cell_of(jam, first, bytes), *parts[MOST_MERGED] = {0};
        for (unsigned lane = 0; lane < count; lane++)
            parts[lane] =
                air_load(builder, folds[i].type, bytes, regions.items[i],
                         air_binary_constant(builder, AIR_ADD, cell, lane * pitch * bytes));
        for (unsigned distance = 1; distance < count; distance *= 2)
            for (unsigned lane = 0; lane < count; lane += 2 * distance)
                parts[lane] = merge(jam, &folds[i], parts[lane], parts[lane + distance]);
        totals.items[i] = parts[0];
    }
}

static air_values fold_own_share(struct jam *jam, const struct air_value *loop,
                                 const struct reduction *folds)
{
    struct air_builder *builder = &jam->builder;
    unsigned lanes = jam->blocking->lanes;
    struct air_value *count = jam_copy_of(jam, air_operand(loop, 0), 0);
    struct air_value *lane = air_resize(
        builder, count->type, false, air_binary_constant(builder, AIR_AND, jam->thread, lanes - 1));
    struct air_value *has_more =
        air_binary(builder, AIR_ULT, lane, air_binary_constant(builder, AIR_AND, count, lanes - 1));
    struct air_value *share = air_binary(
        builder, AIR_ADD, air_binary_constant(builder, AIR_LSHR, count, __builtin_ctz(lanes)),
        air_resize(builder, count->type, false, has_more));
    air_values identities = {0};
    for (unsigned i = 0; i + 1 < loop->operand_count; i++)
        VECTOR_PUSH(jam->function, identities,
                    air_constant(jam->function, folds[i].type, reduction_identity(&folds[i])));
    struct jammed_loop open = jam_open(jam, loop, share, identities);
    struct air_value *index = air_binary(
        builder, AIR_ADD, air_binary_constant(builder, AIR_MUL, open.index, lanes), lane);
    return jam_close(jam, open, jam_iteration(jam, loop, index, open.state, NULL));
}

/* All lanes must reach the barriers, and be able to do what the loop does. */
static bool can_spread(const struct jam *jam, const struct air_value *loop)
{
    if (!(jam->variation[loop->id] & IS_ENTERED) || air_enclosing_loop(loop) != jam->kernel)
        return false;
    for (const struct air_value *value = air_after_arguments(loop->body.first); value;
         value = value->next) {
        if (jam->variation[value->id] & IS_GUARDED)
            return false;
        for (unsigned i = 0; i < value->operand_count; i++)
            if ((jam->variation[air_operand(value, i)->id] & IS_OWNERS) &&
                !air_is_inside(air_operand(value, i), loop))
                return false;
    }
    uint64_t rounds = jam->blocking->lanes > MOST_MERGED ? 2 : 1;
    return rounds * (loop->operand_count - 1) * jam->function->group[0] * CELL_BYTES <=
           jam->local_bytes;
}

bool write_spread_loop(struct jam *jam, struct air_value *value)
{
    const struct reduction *folds =
        can_spread(jam, value) ? folds_find(jam->function, value, jam->function) : NULL;
    if (!folds)
        return false;
    air_values initial = jam_initial_state(jam, value), totals = fold_own_share(jam, value, folds);
    unsigned lanes = jam->blocking->lanes;
    for (unsigned pitch = 1; pitch < lanes; pitch *= MOST_MERGED)
        merge_round(jam, folds, totals, pitch, MIN(lanes / pitch, MOST_MERGED));
    for (unsigned i = 0; i < totals.count; i++)
        totals.items[i] = merge(jam, &folds[i], initial.items[i], totals.items[i]);
    jam_set_results(jam, value, totals);
    return true;
}
