/* Makes room for a plan, and fills in what is the same in every launch. */
#include "codegen/plan/plan.h"

#include "codegen/air/atomic.h"
#include "codegen/plan/inputs.h"
#include "codegen/plan/stored.h"

#include <stdlib.h>

static unsigned count_companions(const struct air_value *leader)
{
    unsigned count = 0;
    for (const struct air_value *next = leader->next;
         next->op == AIR_REDUCE && air_is_constant(air_operand(next, 1), REDUCE_COMPANION);
         next = next->next)
        count++;
    return air_is_constant(air_operand(leader, 1), REDUCE_COMPANION) ? 0 : count;
}

static struct reduction read_reduction(const struct air_value *reduce)
{
    const struct air_value *result = air_operand(reduce, 0);
    return (struct reduction){.name = reduce->text,
                              .kind = (enum reduction_kind)air_operand(reduce, 1)->number,
                              .type = result->type,
                              .slot = (unsigned)reduce->number,
                              .carried = (unsigned)result->number,
                              .companion_count = count_companions(reduce),
                              .has_assigned = reduce->operand_count > 2,
                              .is_watched = reduce->flags & AIR_IS_WATCHED,
                              .carried_assigned = reduce->operand_count > 2
                                                      ? (unsigned)air_operand(reduce, 2)->number
                                                      : 0};
}

static void read_work(struct plan_array *array, const struct air_value *work)
{
    array->is_work = true;
    array->is_kept = work->flags & AIR_IS_WRITES;
}

static void fill_fixed_parts(struct plan *plan)
{
    AIR_EACH_VALUE(value, plan->function->body.first) {
        if (value->op == AIR_ARRAY)
            plan->arrays[plan->array_count++] =
                (struct plan_array){.name = value->text,
                                    .region = air_operand(value, 0),
                                    .has_segments = value->flags & AIR_IS_SEGMENTS,
                                    .is_loose = value->flags & AIR_IS_LOOSE,
                                    .has_rows = air_operand(value, 0)->op == AIR_ROWS};
        else if (value->op == AIR_WORK)
            read_work(&plan->arrays[plan->array_count - 1], value);
        else if (value->op == AIR_UPDATES)
            plan->accumulators[plan->accumulator_count++] =
                accumulator_read(air_operand(value, 0), plan->array_count - 1);
        else if (value->op == AIR_REDUCE)
            plan->reductions[plan->reduction_count++] = read_reduction(value);
        else if (value->op == AIR_HOST && !plan->host_cause)
            plan->host_cause = value->text;
        plan->has_groups |= value->op == AIR_THREADS && value->number;
        plan->has_reserves |= value->op == AIR_RESERVE;
        if (value->op == AIR_YIELD && !plan->first_yield)
            plan->first_yield = value;
        plan->counter_count += value->op == AIR_COUNTER;
        plan->level_count += value->op == AIR_LEVEL;
    }
    AIR_EACH_NESTED(value, &plan->function->body) {
        for (unsigned i = 0; i < value->operand_count; i++)
            if (air_operand(value, i)->op == AIR_CONST)
                plan->values[air_operand(value, i)->id] = air_operand(value, i)->number;
        plan->has_assertions |= value->op == AIR_ASSERT;
        /* Touches do not show those of a routine from another file. */
        plan->has_atomics |= air_is_atomic(value) && air_operand(value, 0)->op != AIR_PRIVATE;
        if ((value->flags & AIR_IS_LEVEL) && (value->flags & AIR_IS_INDEPENDENT))
            plan->independent |= 1U << value->number;
    }
}

/* The launch itself goes on to change loose arrays, rows and accumulators. */
static bool needs_more_than_params(const struct air_value *value)
{
    unsigned flags = value->op == AIR_TOUCH   ? AIR_IS_SKIPPED
                     : value->op == AIR_ARRAY ? AIR_IS_SEGMENTS | AIR_IS_LOOSE
                                              : 0;
    return air_has(value, AIR_READS) || value->op == AIR_ROWS || value->op == AIR_UPDATES ||
           (value->flags & flags);
}

static void list_params(struct stored_plan *stored)
{
    stored->needs_only_params = true;
    AIR_EACH_VALUE(value, stored->plan.function->body.first) {
        if (value->op == AIR_PARAM)
            VECTOR_PUSH(stored->arena, stored->params, value);
        stored->needs_only_params &= !needs_more_than_params(value);
    }
}

struct plan *plan_new(const struct air_function *function)
{
    unsigned counts[AIR_OP_COUNT] = {0}, terms = 0;
    AIR_EACH_VALUE(value, function->body.first) {
        counts[value->op]++;
        terms += value->op == AIR_TOUCH ? term_count(value) : 0;
    }
    struct air_function *arena = air_function_new("");
    struct stored_plan *stored = air_allocate(arena, 1, sizeof *stored);
    struct plan *plan = &stored->plan;
    stored->arena = arena;
    stored->touches = air_allocate(arena, counts[AIR_TOUCH], sizeof *stored->touches);
    stored->terms = air_allocate(arena, terms, sizeof *stored->terms);
    stored->greatest = air_allocate(
        arena, counts[AIR_LEAST] + counts[AIR_LEAST_SURVEYED] ? function->value_count : 0,
        sizeof(int64_t));
    plan->function = function;
    plan->values = air_allocate(arena, function->value_count, sizeof *plan->values);
    plan->arrays = air_allocate(arena, counts[AIR_ARRAY], sizeof *plan->arrays);
    plan->counters = air_allocate(arena, counts[AIR_COUNTER], sizeof *plan->counters);
    plan->reductions = air_allocate(arena, counts[AIR_REDUCE], sizeof *plan->reductions);
    plan->accumulators = air_allocate(arena, counts[AIR_UPDATES], sizeof *plan->accumulators);
    stored->spans = air_allocate(arena, counts[AIR_ARRAY], sizeof *stored->spans);
    fill_fixed_parts(plan);
    list_params(stored);
    inputs_find(plan, arena);
    stored->rows = rows_prepare(plan, arena);
    return plan;
}

void plan_free(struct plan *plan)
{
    if (!plan)
        return;
    free(plan->rows);
    air_function_free(((struct stored_plan *)plan)->arena);
}

bool plan_has_group_clauses(const struct plan *plan)
{
    return plan->has_groups || plan->threads[0] || plan->threads[1] || plan->threads[2];
}

struct plan_array *plan_array_of(const struct plan *plan, const struct air_value *access)
{
    const struct air_value *region = air_operand(access, 0);
    region = region->op == AIR_ACCUMULATOR ? air_operand(region, 0) : region;
    for (unsigned i = 0; i < plan->array_count; i++)
        if (plan->arrays[i].region == region)
            return &plan->arrays[i];
    return NULL;
}

static void settle_array(struct plan *plan, struct plan_array *array)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < array->touch_count; i++) {
        struct plan_touch touch = array->touches[i];
        if (touch.begin >= touch.end)
            continue;
        array->touches[kept++] = touch;
        if (touch.accumulator)
            accumulator_cover(&plan->accumulators[touch.accumulator - plan->accumulators],
                              touch.begin, touch.end);
    }
    array->touch_count = kept;
}

void plan_settle_touches(struct plan *plan)
{
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        plan->accumulators[i].begin = plan->accumulators[i].end = 0;
    for (unsigned i = 0; i < plan->array_count; i++)
        settle_array(plan, &plan->arrays[i]);
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        if (plan->accumulators[i].end == 0)
            plan->accumulators[i].meets = plan->accumulators[i].mixes = 0;
}

bool plan_find_rows(struct plan *plan, const struct plan_memory *memory, size_t most)
{
    return rows_find(&((struct stored_plan *)plan)->rows, plan, memory, most);
}

unsigned plan_displacement_count(const struct plan *plan)
{
    return plan_work_displacement(plan, plan->array_count);
}

unsigned plan_work_displacement(const struct plan *plan, unsigned array)
{
    return 2 * plan->accumulator_count + array;
}
