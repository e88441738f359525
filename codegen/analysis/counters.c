/* Writes each counter as first + step * index, so that iterations need not follow each other. */
#include "codegen/analysis/count.h"
#include "codegen/analysis/progression.h"

/* A chunk on the host must start with the counter at its own first iteration. */
static void tell_host_chunks(struct analysis *analysis, struct air_value *initial,
                             struct air_value *step)
{
    struct air_builder host = host_builder(analysis);
    struct air_value *operands[] = {air_resize(&host, AIR_I64, true, initial), step};
    const struct air_value *param = initial->op == AIR_PARAM ? initial : air_operand(initial, 0);
    air_add(&host, AIR_COUNTER, AIR_VOID, 2, operands)->number = param->number;
}

static bool starts_in_slot(const struct air_value *initial)
{
    return (air_has(initial, AIR_NARROWS) ? air_operand(initial, 0) : initial)->op == AIR_PARAM;
}

static bool is_tested(const struct air_value *loop, const struct air_value *counter)
{
    AIR_EACH_NESTED(test, &loop->body)
        for (unsigned i = 0; air_has(test, AIR_COMPARES) && i < 2; i++) {
            const struct air_value *side = air_operand(test, i);
            if (side == counter || (side->op == AIR_ADD && air_operand(side, 0) == counter))
                return true;
        }
    return false;
}

/* isl cannot multiply the index by a variable step. If there is no count either, as in
   `while (k < 0) k += n`, an invariant of the counter itself says more. */
static bool is_better_carried(const struct air_value *loop, unsigned index,
                              const struct air_value *step)
{
    return !air_loop_is_counted(loop) && step->op != AIR_CONST &&
           is_tested(loop, air_loop_carried(loop, index));
}

static bool replace_counter(struct analysis *analysis, struct air_value *loop, unsigned index)
{
    struct air_function *function = analysis->function;
    struct air_value *initial = air_operand(loop, index + 1);
    struct progression progression = counter_progression(function, loop, index);
    if (!progression.step || (loop == analysis->loop && !starts_in_slot(initial)) ||
        is_better_carried(loop, index, progression.step))
        return false;
    if (loop == analysis->loop)
        tell_host_chunks(analysis, initial, progression.step);
    if (air_loop_is_counted(loop) && !air_loop_has_break(loop)) {
        struct air_builder before = air_before(function, loop);
        air_replace(air_loop_result(function, loop, index),
                    counter_after(&before, loop, index, progression, air_operand(loop, 0)));
    }
    /* An unused argument keeps the counter's place, since a `break` may still pass it out. */
    struct air_value *counter = air_loop_carried(loop, index);
    struct air_builder inside = air_before(function, air_after_arguments(loop->body.first));
    struct air_value *formula =
        counter_after(&inside, loop, index, progression, air_loop_index(loop));
    air_place(air_value_new(function, AIR_ARG, counter->type, 0, NULL), counter->block, counter);
    air_replace(counter, formula);
    return true;
}

/* An outer counter may advance inside an inner loop, so inner loops go first. */
static bool find_in_loop(struct analysis *analysis, struct air_value *loop)
{
    bool changed = false;
    AIR_EACH_BLOCK(block, &loop->body)
        for (struct air_value *value = block->first; value; value = value->next)
            if (value->op == AIR_LOOP)
                changed |= find_in_loop(analysis, value);
    if (rewrite_exit_test(analysis, loop))
        return true;
    bool is_shorter = count_loop(analysis, loop);
    /* A further test can only be counted while the counters are still carried. */
    if (is_shorter && air_loop_has_break(loop))
        return true;
    changed |= is_shorter;
    for (unsigned i = 0; i + 1 < loop->operand_count; i++)
        changed |= replace_counter(analysis, loop, i);
    return changed;
}

bool find_counters(struct analysis *analysis)
{
    return find_in_loop(analysis, analysis->loop);
}
