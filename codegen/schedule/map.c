/* Spreads the parallel levels over the grid.

   The nest is first wrapped in the thread's walk over the grid: a test that it lies inside, or in a
   strided kernel a loop for each axis. The thread's position there gives an index for each level,
   whose loops then run for that index alone. The walk carries the thread's totals. */
#include "codegen/schedule/blocking/triangles.h"
#include "codegen/schedule/loops.h"
#include "codegen/schedule/totals.h"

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
    struct air_value *nest, *indexes[PLAN_MAX_LEVELS];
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
    struct air_value *group_start =
        air_binary_constant(builder, AIR_MUL, coordinate(mapping, AIR_GROUP, number),
                            variant_count_runners(mapping->draft->variant, number));
    axis->start =
        variant_has_teams(draft->variant)
            ? group_start
            : air_binary(builder, AIR_ADD, group_start, coordinate(mapping, AIR_THREAD, number));
    axis->inside = air_binary(builder, AIR_ULT, axis->start, axis->extent);
    axis->position = axis->start;
}

static void count_steps(struct mapping *mapping, unsigned number)
{
    struct air_builder *builder = &mapping->builder;
    struct axis *axis = &mapping->axes[number];
    axis->stride = air_binary_constant(builder, AIR_MUL, coordinate(mapping, AIR_GROUPS, number),
                                       variant_count_runners(mapping->draft->variant, number));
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
    return air_loop_result(mapping->builder.function, mapping->nest, carried);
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
    struct air_value **initial = &mapping->nest->operands[reduction->carried + 1];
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
    air_place(mapping->nest, mapping->builder.block, mapping->builder.before);
    for (unsigned i = 0; i < plan->reduction_count; i += 1 + plan->reductions[i].companion_count)
        accumulate(mapping, &plan->reductions[i], &mapping->draft->totals[i]);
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
    struct air_value *loop = totals_open_loop(mapping->draft, &mapping->builder, axis->steps);
    axis->position = find_position(mapping, axis, air_loop_index(loop));
    find_indexes(mapping, axis_count - 1);
    walk_strided(mapping, axis_count - 1);
    totals_close_loop(mapping->draft, &mapping->builder, loop);
}

/* A loop of one step, which is dissolved once the function is whole again. */
static struct air_value *walk_once(struct mapping *mapping, struct air_value **inside)
{
    *inside = mapping->axes[0].inside;
    for (unsigned axis = 1; axis < mapping->axis_count; axis++)
        *inside = air_binary(&mapping->builder, AIR_AND, *inside, mapping->axes[axis].inside);
    struct air_value *loop = totals_open_loop(mapping->draft, &mapping->builder,
                                              air_constant(mapping->draft->function, AIR_I32, 1));
    for (unsigned axis = 0; axis < mapping->axis_count; axis++)
        find_indexes(mapping, axis);
    place_nest(mapping);
    totals_close_loop(mapping->draft, &mapping->builder, loop);
    return loop;
}

static void walk_grid(struct mapping *mapping)
{
    struct air_function *function = mapping->draft->function;
    struct air_value *ending = function->body.first->last, *once = NULL, *inside = NULL;
    air_remove(ending);
    for (unsigned axis = 0; axis < mapping->axis_count; axis++) {
        (variant_has_tiles(mapping->draft->variant) ? leave_axis_open : measure_axis)(mapping,
                                                                                      axis);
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

static void map_loop(struct mapping *mapping, struct air_value *loop, unsigned level)
{
    struct draft *draft = mapping->draft;
    struct air_function *function = draft->function;
    if (draft->variant->axis_of_level[level] == NO_AXIS) {
        if (draft->firsts[level])
            loop_recount(function, loop, draft->firsts[level], draft->bounds[level]);
        return;
    }
    struct air_value *index = mapping->indexes[level];
    struct air_value *count = air_operand(loop, 0), *runs = air_constant(function, AIR_I1, 1);
    struct air_builder builder = air_before(function, loop);
    if (draft->firsts[level])
        index = air_binary(&builder, AIR_ADD, air_resize(&builder, AIR_I64, false, index),
                           draft->firsts[level]);
    /* A count is at most its level's bound, so it fits wherever an index does. In a triangle,
       step_block makes the test. */
    if (!(draft->variant->full_levels & 1U << level) && !draft->variant->blocking.triangle.level)
        runs =
            air_binary(&builder, AIR_ULT, index, air_resize(&builder, index->type, false, count));
    loop_run_once(function, loop, air_resize(&builder, count->type, false, index), runs);
}

static air_values list_level_loops(const struct draft *draft)
{
    air_values loops = {0};
    AIR_EACH_NESTED(loop, &draft->function->body)
        if (loop->op == AIR_LOOP && (loop->flags & AIR_IS_LEVEL) &&
            loop->number < draft->variant->parallel_levels)
            VECTOR_PUSH(draft->function, loops, loop);
    return loops;
}

static unsigned count_axes(const struct kernel_variant *variant)
{
    unsigned count = 0;
    for (unsigned level = 0; level < variant->parallel_levels; level++)
        if (variant->axis_of_level[level] != NO_AXIS && variant->axis_of_level[level] >= count)
            count = variant->axis_of_level[level] + 1U;
    return count;
}

void step_map(struct draft *draft)
{
    const struct kernel_variant *variant = draft->variant;
    struct mapping mapping = {draft,
                              air_at_end(draft->function, draft->function->body.first),
                              .index_type =
                                  variant->wide || variant_has_tiles(variant) ? AIR_I64 : AIR_I32,
                              .level_count = variant->parallel_levels,
                              .axis_count = count_axes(variant),
                              .nest = air_outer_loop(draft->function)};
    assert(mapping.axis_count > 0);
    air_values loops = list_level_loops(draft);
    totals_start(draft);
    walk_grid(&mapping);
    if (variant->blocking.triangle.level) {
        struct air_builder builder = air_before(draft->function, mapping.nest);
        triangle_place(draft, &builder, mapping.indexes);
    }
    VECTOR_EACH(loop, loops)
        map_loop(&mapping, *loop, (unsigned)(*loop)->number);
    totals_follow(draft);
}
