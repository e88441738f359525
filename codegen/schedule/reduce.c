/* Merges the totals of a group's threads in a tree. In each round the upper half of the threads
   that are left hand their totals to the lower half through local memory. A thread writes its own
   cell, and only once, so one barrier a round is enough. Reductions share a tree as far as local
   memory allows. Companions stay out of it: the thread whose leader has won stores them. */
#include "codegen/schedule/grid.h"
#include "codegen/schedule/steps.h"

#include <string.h>
#include <sys/param.h>

enum { CELL_BYTES = 8 };

struct tree {
    struct draft *draft;
    struct air_builder builder;
    unsigned group_size;
    struct air_value *thread; /* its number in the group */
    /* A row of cells for each value and each stamp, with one cell for each thread. */
    struct air_value *cells, *own_offset;
    unsigned begin, end; /* the reductions in hand */
};

/* Code that runs under a condition, and the block that all threads reach afterwards. */
struct guarded {
    struct air_block *skip, *after;
};

static struct guarded begin_guarded(struct air_builder *builder, struct air_value *condition)
{
    struct air_function *function = builder->function;
    struct air_block *taken = air_block_new(function, &function->body, NULL);
    struct guarded guarded = {.skip = air_block_new(function, &function->body, NULL)};
    guarded.after = air_block_new(function, &function->body, NULL);
    air_branch(builder, condition, taken, guarded.skip);
    *builder = air_at_end(function, guarded.skip);
    air_jump(builder, guarded.after, 0, NULL);
    *builder = air_at_end(function, taken);
    return guarded;
}

static void end_guarded(struct air_builder *builder, struct guarded guarded)
{
    air_jump(builder, guarded.after, 0, NULL);
    *builder = air_at_end(builder->function, guarded.after);
}

/* After end_guarded: `changed` for the threads that ran the code, and `kept` for the others. */
static struct air_value *join(struct air_function *function, struct guarded guarded,
                              struct air_value *changed, struct air_value *kept)
{
    air_append_operand(function, guarded.skip->previous->last, changed);
    air_append_operand(function, guarded.skip->last, kept);
    return air_add_argument(function, guarded.after, kept->type);
}

/* The next reduction that is no companion. */
static unsigned following(const struct tree *tree, unsigned index)
{
    return index + 1 + tree->draft->plan->reductions[index].companion_count;
}

static unsigned bytes_of(const struct air_value *value)
{
    return air_type_bits(value->type) / 8;
}

static struct air_value *cell_offset(struct tree *tree, unsigned row, unsigned distance)
{
    return air_binary_constant(&tree->builder, AIR_ADD, tree->own_offset,
                               ((int64_t)row * tree->group_size + distance) * CELL_BYTES);
}

static void write_cell(struct tree *tree, unsigned row, struct air_value *value)
{
    air_store(&tree->builder, bytes_of(value), tree->cells, cell_offset(tree, row, 0), value);
}

static struct air_value *read_cell(struct tree *tree, unsigned row, unsigned distance,
                                   const struct air_value *like)
{
    return air_load(&tree->builder, like->type, bytes_of(like), tree->cells,
                    cell_offset(tree, row, distance));
}

static struct guarded begin_threads(struct tree *tree, unsigned first, unsigned count)
{
    struct air_value *place = air_binary_constant(&tree->builder, AIR_SUB, tree->thread, first);
    return begin_guarded(&tree->builder,
                         air_binary_constant(&tree->builder, AIR_ULT, place, count));
}

static void hand_over(struct tree *tree, unsigned first, unsigned count)
{
    struct guarded guarded = begin_threads(tree, first, count);
    for (unsigned i = tree->begin, row = 0; i < tree->end; i = following(tree, i)) {
        write_cell(tree, row++, tree->draft->totals[i].value);
        if (tree->draft->totals[i].stamp)
            write_cell(tree, row++, tree->draft->totals[i].stamp);
    }
    end_guarded(&tree->builder, guarded);
}

static void take_over(struct tree *tree, unsigned distance, unsigned count)
{
    struct draft *draft = tree->draft;
    struct partial_code *totals = draft->totals;
    struct partial_code *merged = air_allocate(draft->function, tree->end, sizeof *merged);
    struct guarded guarded = begin_threads(tree, 0, count);
    for (unsigned i = tree->begin, row = 0; i < tree->end; i = following(tree, i)) {
        struct partial_code other = {read_cell(tree, row++, distance, totals[i].value), NULL};
        if (totals[i].stamp)
            other.stamp = read_cell(tree, row++, distance, totals[i].stamp);
        merged[i] =
            reduction_build_merge(&tree->builder, &draft->plan->reductions[i], totals[i], other);
    }
    end_guarded(&tree->builder, guarded);
    for (unsigned i = tree->begin; i < tree->end; i = following(tree, i)) {
        totals[i].value = join(draft->function, guarded, merged[i].value, totals[i].value);
        if (totals[i].stamp)
            totals[i].stamp = join(draft->function, guarded, merged[i].stamp, totals[i].stamp);
    }
}

static void build_tree(struct tree *tree)
{
    for (unsigned left = tree->group_size; left > 1;) {
        unsigned staying = (left + 1) / 2;
        hand_over(tree, staying, left - staying);
        air_add(&tree->builder, AIR_BARRIER, AIR_VOID, 0, NULL);
        take_over(tree, staying, left - staying);
        left = staying;
    }
}

/* Takes in hand the next reductions that fit, at least one, and makes room for their cells. */
static void take_batch(struct tree *tree)
{
    const struct draft *draft = tree->draft;
    uint64_t room = MIN(draft->limits->local_bytes, TREE_LOCAL_BYTES), bytes = 0;
    for (tree->begin = tree->end; tree->end < draft->plan->reduction_count;
         tree->end = following(tree, tree->end)) {
        uint64_t rows = draft->totals[tree->end].stamp ? 2 : 1;
        uint64_t more = rows * tree->group_size * CELL_BYTES;
        if (bytes && bytes + more > room)
            break;
        bytes += more;
    }
    tree->cells->number = MAX(tree->cells->number, bytes);
}

static void store_field(struct tree *tree, struct air_value *start, size_t offset,
                        struct air_value *value)
{
    struct air_builder *builder = &tree->builder;
    if (air_type_is_float(value->type))
        value =
            air_convert(builder, AIR_BITCAST, value->type == AIR_F32 ? AIR_I32 : AIR_I64, value);
    air_store(builder, sizeof(uint64_t), tree->draft->partials,
              air_binary_constant(builder, AIR_ADD, start, (int64_t)offset),
              air_resize(builder, AIR_I64, false, value));
}

/* Where the group's partial for a reduction lies. */
static struct air_value *partial_offset(struct tree *tree, unsigned index)
{
    struct air_builder *builder = &tree->builder;
    struct air_value *first = air_binary_constant(builder, AIR_MUL, grid_group_number(builder),
                                                  tree->draft->plan->reduction_count);
    return air_binary_constant(builder, AIR_MUL,
                               air_binary_constant(builder, AIR_ADD, first, index),
                               sizeof(struct partial));
}

static void store_partials(struct tree *tree)
{
    const struct draft *draft = tree->draft;
    struct guarded guarded = begin_threads(tree, 0, 1);
    for (unsigned i = 0; i < draft->plan->reduction_count; i = following(tree, i)) {
        struct partial_code total = draft->totals[i];
        struct air_value *start = partial_offset(tree, i);
        store_field(tree, start, offsetof(struct partial, value), total.value);
        store_field(tree, start, offsetof(struct partial, stamp),
                    total.stamp ? total.stamp : air_constant(draft->function, AIR_I64, 0));
    }
    end_guarded(&tree->builder, guarded);
}

/* Gives every thread the first thread's stamp. */
static struct air_value *broadcast(struct tree *tree, struct air_value *stamp)
{
    if (tree->group_size == 1) /* and there may be no local memory */
        return stamp;
    air_add(&tree->builder, AIR_BARRIER, AIR_VOID, 0, NULL);
    struct guarded guarded = begin_threads(tree, 0, 1);
    write_cell(tree, 0, stamp);
    end_guarded(&tree->builder, guarded);
    air_add(&tree->builder, AIR_BARRIER, AIR_VOID, 0, NULL);
    return air_load(&tree->builder, AIR_I64, CELL_BYTES, tree->cells,
                    air_constant(tree->builder.function, AIR_I64, 0));
}

/* `own_stamp` is what the thread had for the leader before the tree. */
static void store_companions(struct tree *tree, unsigned leader, struct air_value *own_stamp)
{
    struct air_builder *builder = &tree->builder;
    const struct partial_code *totals = tree->draft->totals;
    struct air_value *winner = broadcast(tree, totals[leader].stamp);
    struct guarded guarded = begin_guarded(
        builder, air_binary(builder, AIR_AND, air_binary(builder, AIR_EQ, own_stamp, winner),
                            air_binary_constant(builder, AIR_NE, winner, 0)));
    for (unsigned i = leader + 1; i < following(tree, leader); i++)
        store_field(tree, partial_offset(tree, i), offsetof(struct partial, value),
                    totals[i].value);
    end_guarded(builder, guarded);
}

static struct tree start_tree(struct draft *draft)
{
    struct air_function *function = draft->function;
    struct tree tree = {draft, air_at_end(function, function->body.last),
                        .group_size =
                            variant_has_teams(draft->variant) ? 1 : grid_group_size(function),
                        .cells = grid_new_local(function, 0)};
    tree.thread = grid_thread_number(&tree.builder);
    tree.own_offset = air_binary_constant(
        &tree.builder, AIR_MUL, air_resize(&tree.builder, AIR_I64, false, tree.thread), CELL_BYTES);
    return tree;
}

void step_reduce(struct draft *draft)
{
    unsigned count = draft->plan->reduction_count;
    if (count == 0)
        return;
    struct partial_code *own = air_allocate(draft->function, count, sizeof *own);
    memcpy(own, draft->totals, count * sizeof *own);
    struct air_value *ending = draft->function->body.last->last;
    air_remove(ending);
    struct tree tree = start_tree(draft);
    while (tree.end < count) {
        if (tree.end > 0) /* the cells are about to be used again */
            air_add(&tree.builder, AIR_BARRIER, AIR_VOID, 0, NULL);
        take_batch(&tree);
        build_tree(&tree);
    }
    store_partials(&tree);
    for (unsigned i = 0; i < count; i++)
        if (draft->plan->reductions[i].companion_count && own[i].stamp)
            store_companions(&tree, i, own[i].stamp);
    air_place(ending, tree.builder.block, NULL);
}
