/* Runs the host's part of an analysed loop, one instruction after another. */
#include "codegen/air/evaluate.h"
#include "codegen/plan/scan.h"
#include "codegen/plan/stored.h"

#include <sys/param.h>

static const char too_large[] = "its bounds or subscripts are too large to work with";
static const char might_fault[] =
    "host threads might fault on a load that the sequential loop skips";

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
    unsigned arrays_seen, accumulators_seen, counters_seen;
    bool overflowed;
};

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
    if (begin >= end)
        return;
    *evaluation->next_touch++ = (struct plan_touch){.writes = touch->flags & AIR_IS_WRITES,
                                                    .is_atomic = touch->flags & AIR_IS_ATOMIC,
                                                    .is_counter = touch->flags & AIR_IS_COUNTER,
                                                    .is_float = touch->flags & AIR_IS_FLOAT,
                                                    .is_skipped = touch->flags & AIR_IS_SKIPPED,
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
    else if (step->op == AIR_APART)
        plan->are_loops_apart = operand(plan, step, 0);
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

static bool has_readable_ends(const struct plan_touch *touch, plan_reader *read)
{
    char byte;
    return read(&byte, touch->begin, 1) && read(&byte, touch->end - 1, 1);
}

static bool skipped_loads_are_safe(const struct plan *plan, plan_reader *read)
{
    for (const struct plan_array *array = plan->arrays; array < plan->arrays + plan->array_count;
         array++)
        for (unsigned i = 0; i < array->touch_count; i++)
            if (array->touches[i].is_skipped && !has_readable_ends(&array->touches[i], read))
                return false;
    return true;
}

static void check_skipped_loads(struct plan *plan, plan_reader *read)
{
    if (!plan->threads_refusal || plan->threads_refusal == might_fault)
        plan->threads_refusal = skipped_loads_are_safe(plan, read) ? NULL : might_fault;
}

static bool has_same_params(const struct plan *plan, const uint64_t *slots)
{
    VECTOR_EACH(param, ((const struct stored_plan *)plan)->params)
        if (plan->values[(*param)->id] != air_truncate((*param)->type, slots[(*param)->number]))
            return false;
    return true;
}

void plan_evaluate(struct plan *plan, const uint64_t *slots, const struct plan_memory *memory)
{
    if (plan->follows_params && has_same_params(plan, slots))
        return;
    const struct stored_plan *stored = (const struct stored_plan *)plan;
    struct evaluation evaluation = {plan,
                                    slots,
                                    memory,
                                    .next_touch = stored->touches,
                                    .next_term = stored->terms,
                                    .greatest = stored->greatest,
                                    .rows = &stored->rows};
    plan->refusal = plan->threads_refusal = NULL;
    plan->row_count = plan->tested_levels = 0;
    plan->are_loops_apart = true;
    AIR_EACH_VALUE(value, plan->function->body.first) {
        if (air_has(value, AIR_PLAN))
            follow(&evaluation, value);
        else if (value->type != AIR_VOID && value->op != AIR_RESULT)
            plan->values[value->id] = compute(&evaluation, value);
    }
    if (evaluation.overflowed && !plan->refusal)
        plan->refusal = too_large;
    check_skipped_loads(plan, memory->read);
    plan->follows_params = stored->needs_only_params;
}

/* A touch with no terms may be the host's own, which no survey sees. */
static void narrow_array(const struct plan_array *array, struct bounds span)
{
    for (unsigned i = 0; i < array->touch_count; i++) {
        struct plan_touch *touch = &array->touches[i];
        if (!touch->exact && touch->term_count > 0) {
            touch->begin = (uint64_t)MAX((int64_t)touch->begin, span.least);
            touch->end = (uint64_t)MIN((int64_t)touch->end, span.most);
        }
    }
}

bool plan_narrow(struct plan *plan, const struct plan_memory *memory, size_t most)
{
    const struct stored_plan *stored = (const struct stored_plan *)plan;
    if (!rows_find_spans(&stored->rows, plan, memory, most, stored->spans))
        return false;
    for (unsigned i = 0; i < plan->array_count; i++)
        if (plan->arrays[i].is_loose)
            narrow_array(&plan->arrays[i], stored->spans[i]);
    plan_settle_touches(plan);
    check_skipped_loads(plan, memory->read);
    return true;
}

void plan_yield(const struct plan *plan, uint64_t *slots)
{
    for (const struct air_value *value = plan->first_yield; value; value = value->next)
        if (value->op == AIR_YIELD)
            slots[value->number] = operand(plan, value, 0);
}
