/* An ordered total gets a stamp as its last companion: 1 plus the index that it comes from. */
#include "codegen/schedule/gather.h"

#include "codegen/schedule/grid.h"
#include "codegen/schedule/loops.h"

#include <sys/param.h>

enum { MOST_MERGED = 32, EVEN_RADIX = 16 };

static bool leads(const struct folds *folds, unsigned index)
{
    return folds->items[index].condition && folds->items[index].leader == index;
}

/* ---- Preparing ---- */

/* The loop has one block. The caller gives the new value to its `next`. */
static struct air_value *add_carried(struct air_function *function, struct air_value *loop,
                                     enum air_type type)
{
    air_append_operand(function, loop, air_constant(function, type, 0));
    return air_add_argument(function, loop->body.first, type);
}

static void add_stamp(struct air_function *function, struct air_value *loop,
                      const struct fold *leader)
{
    struct air_value *next = loop->body.first->last, *old = add_carried(function, loop, AIR_I64);
    struct air_builder builder = air_before(function, next);
    struct air_value *own = air_binary_constant(
        &builder, AIR_ADD, air_resize(&builder, AIR_I64, false, air_loop_index(loop)), 1);
    air_append_operand(function, next,
                       air_select(&builder, leader->condition, leader->is_taken ? own : old,
                                  leader->is_taken ? old : own));
}

/* Has the loop carry whether it has met a NaN where that matters. Returns the result. */
static struct air_value *watch_for_nans(struct air_function *function, struct air_value *loop)
{
    const struct folds *folds = folds_find(function, loop, function);
    struct air_value *next = loop->body.first->last, *seen = add_carried(function, loop, AIR_I32);
    struct air_builder builder = air_before(function, next);
    for (unsigned i = 0; i < folds->count; i++) {
        if (!reduction_restarts_at_nan(folds->items[i].rule.kind))
            continue;
        struct air_value *rival = air_operand(air_operand(next, i), 2);
        struct air_value *is_nan = air_binary(&builder, AIR_FNE, rival, rival);
        seen = air_binary(&builder, AIR_OR, seen, air_resize(&builder, AIR_I32, false, is_nan));
    }
    air_append_operand(function, next, seen);
    return air_loop_result(function, loop, folds->count);
}

/* A NaN wipes out what came before it in any share. So a copy is shared out, and after a NaN the
   loop itself runs too. Otherwise that only passes on the copy's results. */
static struct air_value *add_trial(struct air_function *function, struct air_value *loop)
{
    struct air_builder builder = air_before(function, loop);
    struct air_value *trial = air_copy(
        &builder, loop, air_allocate(function, function->value_count, sizeof(struct air_value *)));
    struct air_value *failed =
        air_binary_constant(&builder, AIR_NE, watch_for_nans(function, trial), 0);
    for (unsigned i = 0; i < loop->operand_count; i++)
        loop->operands[i] = air_select(&builder, failed, air_operand(loop, i),
                                       i ? air_loop_result(function, trial, i - 1)
                                         : air_constant(function, air_operand(loop, 0)->type, 0));
    loop->flags = (loop->flags & ~(unsigned)AIR_IS_DISTINCT) | AIR_IS_SEQ;
    return trial;
}

struct air_value *gather_prepare(struct air_function *function, struct air_value *loop,
                                 const struct folds *folds)
{
    if (folds->restarts_at_nan) {
        loop = add_trial(function, loop);
        folds = folds_find(function, loop, function);
    }
    for (unsigned i = 0; i < folds->count; i++)
        if (leads(folds, i))
            add_stamp(function, loop, &folds->items[i]);
    return loop;
}

/* ---- Merging ---- */

air_values gather_start(struct air_function *function, const struct folds *folds,
                        air_values initial)
{
    air_values start = {0};
    for (unsigned i = 0; i < folds->count; i++) {
        const struct reduction *rule = &folds->items[i].rule;
        VECTOR_PUSH(function, start,
                    folds->items[i].condition
                        ? initial.items[i]
                        : air_constant(function, rule->type, reduction_identity(rule)));
    }
    return start;
}

static unsigned find_stamp(const struct folds *folds, unsigned leader)
{
    unsigned stamp = folds->count - 1;
    while (folds->items[stamp].leader != leader)
        stamp--;
    return stamp;
}

static struct air_value *merge_one(struct air_builder *builder, const struct folds *folds,
                                   unsigned index, air_values one, air_values other)
{
    const struct fold *fold = &folds->items[index];
    unsigned leader = fold->leader, stamp = find_stamp(folds, leader);
    struct partial_code merged = reduction_build_merge(
        builder, &folds->items[leader].rule,
        (struct partial_code){one.items[leader], fold->condition ? one.items[stamp] : NULL},
        (struct partial_code){other.items[leader], fold->condition ? other.items[stamp] : NULL});
    if (leader == index)
        return merged.value;
    return air_select(builder, air_binary(builder, AIR_EQ, merged.stamp, one.items[stamp]),
                      one.items[index], other.items[index]);
}

air_values gather_merge(struct air_builder *builder, const struct folds *folds, air_values one,
                        air_values other)
{
    air_values merged = {0};
    for (unsigned i = 0; i < folds->count; i++)
        VECTOR_PUSH(builder->function, merged, merge_one(builder, folds, i, one, other));
    return merged;
}

/* How many of so many lanes one round merges. Ordered totals take more code, so fewer. A thread
   holds all of them in registers, so two rounds are better even than one wide and one narrow. */
static unsigned choose_radix(const struct folds *folds, unsigned count)
{
    unsigned radix = folds->has_order ? MOST_MERGED / 4 : MOST_MERGED;
    if (count > MOST_MERGED && count <= EVEN_RADIX * EVEN_RADIX && count % EVEN_RADIX == 0)
        radix = MIN(radix, EVEN_RADIX);
    while (radix > 1 && count % radix != 0)
        radix--;
    return radix > 1 ? radix : count;
}

static unsigned bytes_of(const struct fold *fold)
{
    return air_type_bits(fold->rule.type) / 8;
}

static struct air_value *cell_of(struct air_builder *builder, struct air_value *thread,
                                 const struct fold *fold)
{
    return air_resize(builder, AIR_I64, false,
                      air_binary_constant(builder, AIR_MUL, thread, bytes_of(fold)));
}

static void store_cells(struct air_builder *builder, const struct folds *folds, air_values regions,
                        struct air_value *thread, air_values totals)
{
    for (unsigned i = 0; i < folds->count; i++)
        air_store(builder, bytes_of(&folds->items[i]), regions.items[i],
                  cell_of(builder, thread, &folds->items[i]), totals.items[i]);
}

/* Returns a region for each total. */
static air_values publish(struct air_builder *builder, const struct folds *folds, air_values totals,
                          struct air_value *thread)
{
    struct air_function *function = builder->function;
    air_values regions = {0};
    for (unsigned i = 0; i < folds->count; i++)
        VECTOR_PUSH(function, regions,
                    grid_new_local(function, (uint64_t)grid_group_size(function) *
                                                 bytes_of(&folds->items[i])));
    store_cells(builder, folds, regions, thread, totals);
    air_add(builder, AIR_BARRIER, AIR_VOID, 0, NULL);
    return regions;
}

/* Of the lanes from `lanes.thread` on. */
static air_values merge_cells(struct air_builder *builder, const struct folds *folds,
                              air_values regions, struct lanes lanes)
{
    air_values *parts = air_allocate(builder->function, lanes.count, sizeof *parts);
    for (unsigned i = 0; i < folds->count; i++) {
        const struct fold *fold = &folds->items[i];
        struct air_value *cell = cell_of(builder, lanes.thread, fold);
        for (unsigned lane = 0; lane < lanes.count; lane++)
            VECTOR_PUSH(builder->function, parts[lane],
                        air_load(builder, fold->rule.type, bytes_of(fold), regions.items[i],
                                 air_binary_constant(builder, AIR_ADD, cell,
                                                     lane * lanes.pitch * bytes_of(fold))));
    }
    for (unsigned distance = 1; distance < lanes.count; distance *= 2)
        for (unsigned lane = 0; lane + distance < lanes.count; lane += 2 * distance)
            parts[lane] = gather_merge(builder, folds, parts[lane], parts[lane + distance]);
    return parts[0];
}

static air_values merge_round(struct air_builder *builder, const struct folds *folds,
                              air_values totals, struct lanes lanes)
{
    air_values regions = publish(builder, folds, totals, lanes.thread);
    unsigned span = lanes.pitch * lanes.count;
    struct air_value *block = air_binary_constant(builder, AIR_UDIV, lanes.thread, span);
    lanes.thread = air_binary(builder, AIR_ADD, air_binary_constant(builder, AIR_MUL, block, span),
                              air_binary_constant(builder, AIR_UREM, lanes.thread, lanes.pitch));
    return merge_cells(builder, folds, regions, lanes);
}

/* In each round a few threads merge, each into its own cell, while the rest wait. */
air_values gather_group(struct air_builder *builder, const struct folds *folds, air_values totals,
                        struct air_value *thread)
{
    struct air_function *function = builder->function;
    if (folds->count == 0)
        return totals;
    air_values regions = publish(builder, folds, totals, thread);
    for (unsigned left = grid_group_size(function); left > 1;) {
        unsigned radix = choose_radix(folds, left);
        left /= radix;
        struct air_value *guard =
            loop_if(builder, air_binary_constant(builder, AIR_ULT, thread, left), 0, NULL);
        struct air_builder inside = air_at_end(function, guard->body.first);
        store_cells(&inside, folds, regions, thread,
                    merge_cells(&inside, folds, regions, (struct lanes){thread, left, radix}));
        air_add(&inside, AIR_NEXT, AIR_VOID, 0, NULL);
        air_add(builder, AIR_BARRIER, AIR_VOID, 0, NULL);
    }
    return merge_cells(builder, folds, regions,
                       (struct lanes){air_constant(function, AIR_I32, 0), 1, 1});
}

air_values gather_totals(struct air_builder *builder, const struct folds *folds, air_values totals,
                         struct lanes lanes)
{
    while (folds->count && lanes.count > 1) {
        unsigned radix = choose_radix(folds, lanes.count);
        totals =
            merge_round(builder, folds, totals, (struct lanes){lanes.thread, lanes.pitch, radix});
        lanes.pitch *= radix;
        lanes.count /= radix;
    }
    return totals;
}

/* Before gather_prepare, it allows for what that adds. */
uint64_t gather_local_bytes(const struct air_function *function, const struct folds *folds,
                            unsigned lane_count)
{
    uint64_t each = folds->restarts_at_nan ? sizeof(uint32_t) : 0, bytes = 0;
    for (unsigned i = 0; i < folds->count; i++)
        each += bytes_of(&folds->items[i]) + (leads(folds, i) ? sizeof(uint64_t) : 0);
    for (; lane_count > 1; lane_count /= choose_radix(folds, lane_count))
        bytes += each * grid_group_size(function);
    return bytes;
}
