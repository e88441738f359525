/* Runs the host's part of an analysed loop, one instruction after another. */
#include "codegen/plan/plan.h"

#include "codegen/air/evaluate.h"
#include "codegen/plan/rows.h"
#include "codegen/plan/scan.h"

#include <stdlib.h>

enum { TOUCH_FIRST_TERM = 4, TERM_OPERANDS = 4 };

static const char too_large[] = "its bounds or subscripts are too large to work with";

/* A plan, with the room that its arrays share. */
struct stored_plan {
    struct plan plan;
    struct air_function *arena;
    struct plan_touch *touches;
    struct plan_term *terms;
    int64_t *greatest; /* by id, for each `least` */
    struct row_finder rows;
    struct bounds *spans; /* by array, for plan_narrow */
};

struct evaluation {
    struct plan *plan;
    const uint64_t *slots;
    const struct plan_memory *memory;
    struct plan_array *array;
    struct accumulator *accumulator;
    struct plan_touch *next_touch;
    struct plan_term *next_term;
    int64_t *greatest;
    const struct row_finder *rows;
    const struct bounds *spans; /* null unless it is narrowing */
    unsigned arrays_seen, accumulators_seen, counters_seen;
    bool overflowed;
};

static unsigned term_count(const struct air_value *touch)
{
    return (touch->operand_count - TOUCH_FIRST_TERM) / TERM_OPERANDS;
}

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
        plan->counter_count += value->op == AIR_COUNTER;
        plan->level_count += value->op == AIR_LEVEL;
    }
    AIR_EACH_NESTED(value, &plan->function->body) {
        for (unsigned i = 0; i < value->operand_count; i++)
            if (air_operand(value, i)->op == AIR_CONST)
                plan->values[air_operand(value, i)->id] = air_operand(value, i)->number;
        if ((value->flags & AIR_IS_LEVEL) && (value->flags & AIR_IS_INDEPENDENT))
            plan->independent |= 1U << value->number;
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

static uint64_t operand(const struct plan *plan, const struct air_value *value, unsigned index)
{
    return plan->values[air_operand(value, index)->id];
}

/* Fills in the terms, and widens [*begin, *end) by them. Returns false if one is empty. */
static bool read_terms(struct evaluation *evaluation, const struct air_value *touch,
                       __int128 *begin, __int128 *end)
{
    for (unsigned i = 0; i < term_count(touch); i++) {
        int64_t parts[TERM_OPERANDS];
        for (unsigned k = 0; k < TERM_OPERANDS; k++)
            parts[k] =
                (int64_t)operand(evaluation->plan, touch, TOUCH_FIRST_TERM + i * TERM_OPERANDS + k);
        struct plan_term term = {(int)parts[0], parts[1], parts[2], parts[3]};
        if (term.first > term.last)
            return false;
        int64_t at_first, at_last;
        evaluation->overflowed |= __builtin_mul_overflow(term.stride, term.first, &at_first);
        evaluation->overflowed |= __builtin_mul_overflow(term.stride, term.last, &at_last);
        *begin += at_first < at_last ? at_first : at_last;
        *end += at_first < at_last ? at_last : at_first;
        evaluation->next_term[i] = term;
    }
    return true;
}

static __int128 clamp(__int128 value, __int128 least, __int128 most)
{
    return value < least ? least : value > most ? most : value;
}

/* A touch with no terms may be the host's own, which no survey sees. */
static void narrow(const struct evaluation *evaluation, const struct air_value *touch,
                   __int128 *begin, __int128 *end)
{
    if (!evaluation->spans || !evaluation->array->is_loose || (touch->flags & AIR_IS_EXACT) ||
        term_count(touch) == 0)
        return;
    struct bounds span = evaluation->spans[evaluation->array - evaluation->plan->arrays];
    *begin = *begin > span.least ? *begin : span.least;
    *end = *end < span.most ? *end : span.most;
}

static bool has_readable_ends(const struct evaluation *evaluation, uint64_t begin, uint64_t end)
{
    char byte;
    return evaluation->memory->read(&byte, begin, 1) && evaluation->memory->read(&byte, end - 1, 1);
}

static void add_touch(struct evaluation *evaluation, const struct air_value *touch)
{
    const struct plan *plan = evaluation->plan;
    __int128 address = evaluation->array->address;
    __int128 origin = address + (int64_t)operand(plan, touch, 1);
    __int128 begin = origin, end = origin + touch->number;
    if (!operand(plan, touch, 0) || !read_terms(evaluation, touch, &begin, &end))
        return;
    __int128 least = clamp(address + (int64_t)operand(plan, touch, 2), 0, INT64_MAX);
    __int128 most = clamp(address + (int64_t)operand(plan, touch, 3), 0, INT64_MAX);
    bool is_cut = begin < least || end > most;
    /* A device makes a speculative load even through a null pointer, so it must have the bytes. */
    bool strays = (touch->flags & AIR_IS_SPECULATIVE) && (begin < 0 || end > INT64_MAX);
    begin = clamp(begin, least, most);
    end = clamp(end, least, most);
    if (strays || (is_cut && (touch->flags & AIR_IS_EXACT)))
        evaluation->plan->refusal = "it reaches outside the program's memory";
    narrow(evaluation, touch, &begin, &end);
    if (begin >= end)
        return;
    if ((touch->flags & AIR_IS_SKIPPED) &&
        !has_readable_ends(evaluation, (uint64_t)begin, (uint64_t)end))
        evaluation->plan->threads_refusal =
            "host threads might fault on a load that the sequential loop skips";
    *evaluation->next_touch++ = (struct plan_touch){.writes = touch->flags & AIR_IS_WRITES,
                                                    .is_atomic = touch->flags & AIR_IS_ATOMIC,
                                                    .is_counter = touch->flags & AIR_IS_COUNTER,
                                                    .is_float = touch->flags & AIR_IS_FLOAT,
                                                    .exact = touch->flags & AIR_IS_EXACT,
                                                    .held = touch->flags & AIR_IS_HELD,
                                                    .fragile = touch->flags & AIR_IS_FRAGILE,
                                                    .bytes = (unsigned)touch->number,
                                                    .origin = (uint64_t)origin,
                                                    .begin = (uint64_t)begin,
                                                    .end = (uint64_t)end,
                                                    .term_count = term_count(touch),
                                                    .terms = evaluation->next_term,
                                                    .accumulator = evaluation->accumulator};
    if (evaluation->accumulator)
        accumulator_cover(evaluation->accumulator, (uint64_t)begin, (uint64_t)end);
    evaluation->next_term += term_count(touch);
    evaluation->array->touch_count++;
}

static void start_array(struct evaluation *evaluation, const struct air_value *array)
{
    evaluation->array = &evaluation->plan->arrays[evaluation->arrays_seen++];
    evaluation->array->address = operand(evaluation->plan, array, 0);
    evaluation->array->proved = (unsigned)operand(evaluation->plan, array, 1);
    evaluation->array->touches = evaluation->next_touch;
    evaluation->array->touch_count = 0;
    evaluation->accumulator = NULL;
}

static void start_updates(struct evaluation *evaluation, const struct air_value *updates)
{
    evaluation->accumulator = &evaluation->plan->accumulators[evaluation->accumulators_seen++];
    *evaluation->accumulator =
        accumulator_read(air_operand(updates, 0), evaluation->accumulator->array);
    evaluation->accumulator->proved = (unsigned)operand(evaluation->plan, updates, 1);
}

static void follow(struct evaluation *evaluation, const struct air_value *step)
{
    struct plan *plan = evaluation->plan;
    const char **refusal = step->flags & AIR_IS_SKIPPED ? &plan->threads_refusal : &plan->refusal;
    if (step->op == AIR_REQUIRE && !operand(plan, step, 0) && !*refusal)
        *refusal = step->text;
    else if (step->op == AIR_LEVEL)
        plan->counts[step->number] = operand(plan, step, 0);
    else if (step->op == AIR_ARRAY)
        start_array(evaluation, step);
    else if (step->op == AIR_UPDATES)
        start_updates(evaluation, step);
    else if (step->op == AIR_TOUCH && evaluation->array)
        add_touch(evaluation, step);
    else if (step->op == AIR_WORK && evaluation->array)
        evaluation->array->is_filled = operand(plan, step, 3) > 0;
    else if (step->op == AIR_COUNTER)
        plan->counters[evaluation->counters_seen++] = (struct plan_counter){
            (unsigned)step->number, operand(plan, step, 0), operand(plan, step, 1)};
    for (unsigned axis = 0; step->op == AIR_THREADS && axis < 3; axis++)
        plan->threads[axis] = (int64_t)operand(plan, step, axis);
}

/* The source may never reach this load, so an invalid address is no error. */
static uint64_t load(const struct evaluation *evaluation, const struct air_value *value)
{
    const struct plan *plan = evaluation->plan;
    uint64_t bits = 0, address = operand(plan, value, 0) + operand(plan, value, 1);
    if (value->flags & AIR_IS_SPECULATIVE)
        return evaluation->memory->read(&bits, address, value->number) ? bits : 0;
    evaluation->memory->read_valid(&bits, address, value->number);
    return bits;
}

static uint64_t scan_elements(struct evaluation *evaluation, const struct air_value *value)
{
    struct plan *plan = evaluation->plan;
    __int128 address = operand(plan, value, 0);
    struct scan scan = {(uint64_t)address + operand(plan, value, 1),
                        operand(plan, value, 2),
                        (uint64_t)clamp(address + (int64_t)operand(plan, value, 3), 0, INT64_MAX),
                        (uint64_t)clamp(address + (int64_t)operand(plan, value, 4), 0, INT64_MAX),
                        .bytes = (unsigned)value->number,
                        .is_float = value->flags & AIR_IS_FLOAT};
    if (!plan->refusal && !evaluation->memory->scan(&scan))
        plan->refusal = "the subscripts that it loads seem to lie outside the program's memory";
    evaluation->greatest[value->id] = scan.most;
    return (uint64_t)scan.least;
}

static uint64_t survey_elements(struct evaluation *evaluation, const struct air_value *value)
{
    const struct plan *plan = evaluation->plan;
    if (plan->refusal)
        return 0;
    struct bounds found = survey_contents(rows_find_survey(evaluation->rows, value->number),
                                          plan->values, evaluation->memory);
    evaluation->greatest[value->id] = found.most;
    return (uint64_t)found.least;
}

static uint64_t compute(struct evaluation *evaluation, const struct air_value *value)
{
    uint64_t operands[AIR_MOST_EVALUATED_OPERANDS];
    switch (value->op) {
    case AIR_PARAM:
        return air_truncate(value->type, evaluation->slots[value->number]);
    case AIR_PRIVATE:
    case AIR_ROWS:
        /* Its address is only ever compared, so any that no other object has will do. */
        return (UINT64_C(1) << 62) + ((uint64_t)value->id << 32);
    case AIR_ACCUMULATOR:
        return operand(evaluation->plan, value, 0);
    case AIR_LOAD:
        return load(evaluation, value);
    case AIR_LEAST:
        return scan_elements(evaluation, value);
    case AIR_LEAST_SURVEYED:
        return survey_elements(evaluation, value);
    case AIR_MOST:
        return (uint64_t)evaluation->greatest[air_operand(value, 0)->id];
    default:
        for (unsigned i = 0; i < value->operand_count; i++)
            operands[i] = operand(evaluation->plan, value, i);
        return air_evaluate(value, operands, &evaluation->overflowed);
    }
}

static void evaluate(struct plan *plan, const uint64_t *slots, const struct plan_memory *memory,
                     const struct bounds *spans)
{
    const struct stored_plan *stored = (const struct stored_plan *)plan;
    struct evaluation evaluation = {plan,
                                    slots,
                                    memory,
                                    .next_touch = stored->touches,
                                    .next_term = stored->terms,
                                    .greatest = stored->greatest,
                                    .rows = &stored->rows,
                                    .spans = spans};
    plan->refusal = plan->threads_refusal = NULL;
    plan->row_count = 0;
    AIR_EACH_VALUE(value, plan->function->body.first) {
        if (air_has(value, AIR_PLAN))
            follow(&evaluation, value);
        else if (value->type != AIR_VOID && value->op != AIR_RESULT)
            plan->values[value->id] = compute(&evaluation, value);
    }
    if (evaluation.overflowed && !plan->refusal)
        plan->refusal = too_large;
}

void plan_evaluate(struct plan *plan, const uint64_t *slots, const struct plan_memory *memory)
{
    evaluate(plan, slots, memory, NULL);
}

bool plan_narrow(struct plan *plan, const uint64_t *slots, const struct plan_memory *memory,
                 size_t most)
{
    const struct stored_plan *stored = (const struct stored_plan *)plan;
    if (!rows_find_spans(&stored->rows, plan, memory, most, stored->spans))
        return false;
    evaluate(plan, slots, memory, stored->spans);
    return true;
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

void plan_yield(const struct plan *plan, uint64_t *slots)
{
    AIR_EACH_VALUE(value, plan->function->body.first)
        if (value->op == AIR_YIELD)
            slots[value->number] = operand(plan, value, 0);
}
