/* Spreads the parallel levels over the grid.

   The nest is first wrapped in the thread's walk over the grid: a test that it lies inside, or in a
   strided kernel a loop for each axis. The thread's position there gives an index for each level,
   whose loop then runs for that index alone. The walk carries the thread's totals. */
#include "codegen/air/vector.h"
#include "codegen/schedule/loops.h"
#include "codegen/schedule/nest.h"
#include "codegen/schedule/steps.h"

#include <assert.h>

struct axis {
    struct air_value *extent;         /* how many iterations lie along it */
    struct air_value *start, *inside; /* the thread's first position, and whether there is one */
    struct air_value *stride, *steps; /* in a strided kernel */
    struct air_value *position;
};

struct mapping {
    struct draft *draft;
    struct air_builder builder;
    enum air_type index_type;
    unsigned level_count, axis_count;
    struct axis axes[3];
    struct air_value *loops[PLAN_MAX_LEVELS], *indexes[PLAN_MAX_LEVELS];
};

static struct air_value *as_index(struct mapping *mapping, struct air_value *value)
{
    return air_resize(&mapping->builder, mapping->index_type, false, value);
}

static struct air_value *coordinate(struct mapping *mapping, enum air_op op, unsigned axis)
{
    return as_index(mapping, air_leaf(&mapping->builder, op, AIR_I32, axis));
}

struct air_value *draft_axis_extent(const struct draft *draft, struct air_builder *builder,
                                    unsigned axis, enum air_type type)
{
    struct air_value *extent = air_constant(draft->function, type, 1);
    for (unsigned level = 0; level < draft->variant->parallel_levels; level++)
        if (draft->variant->axis_of_level[level] == axis)
            extent = air_binary(builder, AIR_MUL, extent,
                                air_resize(builder, type, false, draft->bounds[level]));
    return extent;
}

/* step_block says where the thread is along the first two, and its grid has no thread to spare. */
static void leave_axis_open(struct mapping *mapping, unsigned number)
{
    struct axis *axis = &mapping->axes[number];
    axis->inside = air_constant(mapping->draft->function, AIR_I1, 1);
    axis->position = number < 2 ? air_leaf(&mapping->builder, AIR_UNKNOWN, AIR_I64, number)
                                : coordinate(mapping, AIR_GROUP, number);
}

static void measure_axis(struct mapping *mapping, unsigned number)
{
    const struct draft *draft = mapping->draft;
    struct air_builder *builder = &mapping->builder;
    struct axis *axis = &mapping->axes[number];
    axis->extent = draft_axis_extent(draft, builder, number, mapping->index_type);
    struct air_value *group_start = air_binary_constant(
        builder, AIR_MUL, coordinate(mapping, AIR_GROUP, number), draft->variant->group[number]);
    axis->start =
        air_binary(builder, AIR_ADD, group_start, coordinate(mapping, AIR_THREAD, number));
    axis->inside = air_binary(builder, AIR_ULT, axis->start, axis->extent);
    axis->position = axis->start;
}

static void count_steps(struct mapping *mapping, unsigned number)
{
    struct air_builder *builder = &mapping->builder;
    struct axis *axis = &mapping->axes[number];
    axis->stride = air_binary_constant(builder, AIR_MUL, coordinate(mapping, AIR_GROUPS, number),
                                       mapping->draft->variant->group[number]);
    struct air_value *left = air_binary(builder, AIR_SUB, axis->extent, axis->start);
    struct air_value *further =
        air_binary(builder, AIR_UDIV, air_binary_constant(builder, AIR_SUB, left, 1), axis->stride);
    axis->steps =
        air_select(builder, axis->inside, air_binary_constant(builder, AIR_ADD, further, 1),
                   air_constant(builder->function, mapping->index_type, 0));
}

/* Levels that share an axis are its digits, the innermost one lowest. */
static void find_indexes(struct mapping *mapping, unsigned axis)
{
    struct air_value *rest = mapping->axes[axis].position, **last_found = NULL, *last_bound = NULL;
    for (unsigned level = mapping->level_count; level-- > 0;) {
        if (mapping->draft->variant->axis_of_level[level] != axis)
            continue;
        if (last_found) {
            *last_found = air_binary(&mapping->builder, AIR_UREM, rest, last_bound);
            rest = air_binary(&mapping->builder, AIR_UDIV, rest, last_bound);
        }
        last_found = &mapping->indexes[level];
        *last_found = rest;
        last_bound = as_index(mapping, mapping->draft->bounds[level]);
    }
}

/* 1 plus the place of this iteration in the nest's sequential order. */
static struct air_value *build_stamp(struct mapping *mapping)
{
    struct air_builder *builder = &mapping->builder;
    struct air_value *place = air_constant(builder->function, AIR_I64, 0);
    for (unsigned level = 0; level < mapping->level_count; level++)
        place = air_binary(builder, AIR_ADD,
                           air_binary(builder, AIR_MUL, place, mapping->draft->bounds[level]),
                           air_resize(builder, AIR_I64, false, mapping->indexes[level]));
    return air_binary_constant(builder, AIR_ADD, place, 1);
}

static struct air_value *outcome_of(struct mapping *mapping, unsigned carried)
{
    return air_loop_result(mapping->builder.function, mapping->loops[0], carried);
}

/* The stamp of this iteration, or 0 if it is known to have left the reduction alone. */
static struct air_value *stamp_outcome(struct mapping *mapping, const struct reduction *reduction)
{
    struct air_builder *builder = &mapping->builder;
    const struct reduction *witness = reduction_witness(reduction);
    struct air_value *stamp = build_stamp(mapping);
    if (!witness)
        return stamp;
    struct air_value *assigned = outcome_of(mapping, witness->carried_assigned);
    return air_select(builder, air_resize(builder, AIR_I1, false, assigned), stamp,
                      air_constant(builder->function, AIR_I64, 0));
}

/* Brings an iteration into the totals of a reduction and its companions. */
static void accumulate(struct mapping *mapping, const struct reduction *reduction,
                       struct partial_code *totals)
{
    struct air_builder *builder = &mapping->builder;
    struct air_value **initial = &mapping->loops[0]->operands[reduction->carried + 1];
    struct partial_code outcome = {outcome_of(mapping, reduction->carried), NULL};
    if (!reduction_is_ordered(reduction->kind)) {
        *initial = totals->value;
        *totals = outcome;
        return;
    }
    if (!reduction_starts_from_first(reduction))
        *initial = air_constant(builder->function, reduction->type, reduction_identity(reduction));
    outcome.stamp = stamp_outcome(mapping, reduction);
    *totals = reduction_build_merge(builder, reduction, *totals, outcome);
    for (unsigned i = 1; i <= reduction->companion_count; i++)
        totals[i].value =
            air_select(builder, air_binary(builder, AIR_EQ, totals->stamp, outcome.stamp),
                       outcome_of(mapping, reduction[i].carried), totals[i].value);
}

static void place_nest(struct mapping *mapping)
{
    const struct plan *plan = mapping->draft->plan;
    air_place(mapping->loops[0], mapping->builder.block, mapping->builder.before);
    for (unsigned i = 0; i < plan->reduction_count; i += 1 + plan->reductions[i].companion_count)
        accumulate(mapping, &plan->reductions[i], &mapping->draft->totals[i]);
}

typedef VECTOR(struct air_value **) total_parts;

/* Where each value and stamp of the totals is kept. */
static total_parts list_parts(struct draft *draft)
{
    total_parts parts = {0};
    for (unsigned i = 0; i < draft->plan->reduction_count; i++) {
        VECTOR_PUSH(draft->function, parts, &draft->totals[i].value);
        if (draft->totals[i].stamp)
            VECTOR_PUSH(draft->function, parts, &draft->totals[i].stamp);
    }
    return parts;
}

/* Adds a loop that carries the totals, and moves the builder into it. */
static struct air_value *open_loop(struct mapping *mapping, struct air_value *count)
{
    struct air_function *function = mapping->draft->function;
    struct air_value *loop = air_loop(&mapping->builder, count, 0, NULL);
    total_parts parts = list_parts(mapping->draft);
    VECTOR_EACH(part, parts) {
        air_append_operand(function, loop, **part);
        **part = air_add_argument(function, loop->body.first, (**part)->type);
    }
    mapping->builder = air_at_end(function, loop->body.first);
    return loop;
}

static void close_loop(struct mapping *mapping, struct air_value *loop)
{
    struct air_function *function = mapping->draft->function;
    struct air_value *next = air_add(&mapping->builder, AIR_NEXT, AIR_VOID, 0, NULL);
    total_parts parts = list_parts(mapping->draft);
    for (unsigned i = 0; i < parts.count; i++) {
        air_append_operand(function, next, *parts.items[i]);
        *parts.items[i] = air_loop_result(function, loop, i);
    }
    mapping->builder = air_at_end(function, loop->block);
}

static struct air_value *find_position(struct mapping *mapping, const struct axis *axis,
                                       struct air_value *step)
{
    struct air_builder *builder = &mapping->builder;
    if (!mapping->draft->variant->blocked)
        return air_binary(builder, AIR_ADD, axis->start,
                          air_binary(builder, AIR_MUL, step, axis->stride));
    struct air_value *share = air_binary(builder, AIR_UDIV, axis->extent, axis->stride);
    struct air_value *longer = air_binary(builder, AIR_UREM, axis->extent, axis->stride);
    struct air_value *first =
        air_binary(builder, AIR_ADD, air_binary(builder, AIR_MUL, axis->start, share),
                   air_binary(builder, AIR_UMIN, axis->start, longer));
    return air_binary(builder, AIR_ADD, first, step);
}

/* Loops over the first `axis_count` axes, with axis 0 innermost. */
static void walk_strided(struct mapping *mapping, unsigned axis_count)
{
    if (axis_count == 0) {
        place_nest(mapping);
        return;
    }
    struct axis *axis = &mapping->axes[axis_count - 1];
    struct air_value *loop = open_loop(mapping, axis->steps);
    axis->position = find_position(mapping, axis, air_loop_index(loop));
    find_indexes(mapping, axis_count - 1);
    walk_strided(mapping, axis_count - 1);
    close_loop(mapping, loop);
}

/* A loop of one step, which is dissolved once the function is whole again. */
static struct air_value *walk_once(struct mapping *mapping, struct air_value **inside)
{
    *inside = mapping->axes[0].inside;
    for (unsigned axis = 1; axis < mapping->axis_count; axis++)
        *inside = air_binary(&mapping->builder, AIR_AND, *inside, mapping->axes[axis].inside);
    struct air_value *loop = open_loop(mapping, air_constant(mapping->draft->function, AIR_I32, 1));
    for (unsigned axis = 0; axis < mapping->axis_count; axis++)
        find_indexes(mapping, axis);
    place_nest(mapping);
    close_loop(mapping, loop);
    return loop;
}

static void walk_grid(struct mapping *mapping)
{
    struct air_function *function = mapping->draft->function;
    struct air_value *ending = function->body.first->last, *once = NULL, *inside = NULL;
    air_remove(ending);
    for (unsigned axis = 0; axis < mapping->axis_count; axis++) {
        (mapping->draft->variant->blocking.kind ? leave_axis_open : measure_axis)(mapping, axis);
        if (mapping->draft->variant->strided)
            count_steps(mapping, axis);
    }
    if (mapping->draft->variant->strided)
        walk_strided(mapping, mapping->axis_count);
    else
        once = walk_once(mapping, &inside);
    air_place(ending, function->body.first, NULL);
    if (once)
        loop_run_once(function, once, air_constant(function, AIR_I32, 0), inside);
}

static void map_level(struct mapping *mapping, unsigned level)
{
    struct air_function *function = mapping->draft->function;
    struct air_value *loop = mapping->loops[level], *index = mapping->indexes[level];
    struct air_value *count = air_operand(loop, 0), *runs = air_constant(function, AIR_I1, 1);
    struct air_builder builder = air_before(function, loop);
    if (mapping->draft->firsts[level])
        index = air_binary(&builder, AIR_ADD, air_resize(&builder, AIR_I64, false, index),
                           mapping->draft->firsts[level]);
    /* A count is at most its level's bound, so it fits wherever an index does. */
    if (!(mapping->draft->variant->full_levels & 1U << level))
        runs =
            air_binary(&builder, AIR_ULT, index, air_resize(&builder, index->type, false, count));
    loop_run_once(function, loop, air_resize(&builder, count->type, false, index), runs);
}

static void start_totals(struct draft *draft)
{
    const struct plan *plan = draft->plan;
    draft->totals = air_allocate(draft->function, plan->reduction_count, sizeof *draft->totals);
    for (unsigned i = 0; i < plan->reduction_count; i++) {
        const struct reduction *reduction = &plan->reductions[i];
        draft->totals[i].value =
            air_constant(draft->function, reduction->type, reduction_identity(reduction));
        if (reduction_is_ordered(reduction->kind))
            draft->totals[i].stamp = air_constant(draft->function, AIR_I64, 0);
    }
}

void step_map(struct draft *draft)
{
    unsigned level_count = draft->variant->parallel_levels;
    assert(level_count > 0);
    struct mapping mapping = {
        draft, air_at_end(draft->function, draft->function->body.first),
        .index_type = draft->variant->wide || draft->variant->blocking.kind ? AIR_I64 : AIR_I32,
        .level_count = level_count, .axis_count = level_count < 3 ? level_count : 3};
    for (unsigned level = 0; level < level_count; level++)
        mapping.loops[level] = nest_level_loop(draft->function, level);
    start_totals(draft);
    walk_grid(&mapping);
    for (unsigned level = 0; level < level_count; level++)
        map_level(&mapping, level);
    total_parts parts = list_parts(draft);
    VECTOR_EACH(part, parts)
        **part = air_current(**part);
}
