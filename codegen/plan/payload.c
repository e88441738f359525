#include "codegen/plan/payload.h"

#include "codegen/air/evaluate.h"

static bool is_arithmetic(const struct air_value *value)
{
    return air_has(value, AIR_PURE) && !air_has(value, AIR_PINNED);
}

static void mark_operands(bool *shapes, const struct air_value *value, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        shapes[air_operand(value, i)->id] = true;
}

/* A kernel may rely on how the count of a level changes from row to row. */
static void mark_sources(bool *shapes, const struct air_value *value)
{
    if (shapes[value->id])
        return;
    shapes[value->id] = true;
    for (unsigned i = 0;
         air_enclosing_loop(value) && is_arithmetic(value) && i < value->operand_count; i++)
        mark_sources(shapes, air_operand(value, i));
}

/* The grid depends on counts, and a survey may look at anything that the nest uses. */
static void mark_uses_in_nest(bool *shapes, const struct air_function *function)
{
    bool is_surveyed = false;
    AIR_EACH_NESTED(value, &function->body) {
        is_surveyed |= value->op == AIR_AT;
        if (value->op == AIR_LOOP && (value->flags & AIR_IS_LEVEL))
            mark_sources(shapes, air_operand(value, 0));
    }
    AIR_EACH_NESTED(value, &function->body)
        if (is_surveyed && (value->op == AIR_LOOP || air_enclosing_loop(value)))
            mark_operands(shapes, value, value->operand_count);
        else if (value->op == AIR_LOOP)
            mark_operands(shapes, value, 1);
}

static bool is_outcome(const struct air_value *value)
{
    return value->op == AIR_LOOP || value->op == AIR_RESULT || value->op == AIR_YIELD ||
           value->op == AIR_REDUCE;
}

struct payload payload_find(struct air_function *function)
{
    struct payload payload = {0};
    bool *shapes = air_allocate(function, function->value_count, sizeof *shapes);
    mark_uses_in_nest(shapes, function);
    for (const struct air_value *value = function->body.first->last; value; value = value->previous)
        if (!is_outcome(value) && value->op != AIR_PARAM &&
            (shapes[value->id] || !is_arithmetic(value)))
            mark_operands(shapes, value, value->operand_count);
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == AIR_PARAM && shapes[value->id])
            VECTOR_PUSH(function, payload.shaping_slots, (unsigned)value->number);
        else if (!shapes[value->id] && (value->op == AIR_PARAM || is_arithmetic(value)))
            VECTOR_PUSH(function, payload.values, value);
    return payload;
}

bool payload_refresh(const struct payload *payload, struct plan *plan, const uint64_t *slots)
{
    bool overflowed = false;
    plan->follows_params = false;
    VECTOR_EACH(item, payload->values) {
        const struct air_value *value = *item;
        uint64_t operands[AIR_MOST_EVALUATED_OPERANDS];
        for (unsigned i = 0; i < value->operand_count; i++)
            operands[i] = plan->values[air_operand(value, i)->id];
        plan->values[value->id] = value->op == AIR_PARAM
                                      ? air_truncate(value->type, slots[value->number])
                                      : air_evaluate(value, operands, &overflowed);
    }
    return !overflowed;
}

void payload_copy_shaping(const struct payload *payload, const uint64_t *slots, uint64_t *shaping)
{
    VECTOR_EACH(slot, payload->shaping_slots)
        *shaping++ = slots[*slot];
}

bool payload_has_shaping(const struct payload *payload, const uint64_t *slots,
                         const uint64_t *shaping)
{
    VECTOR_EACH(slot, payload->shaping_slots)
        if (*shaping++ != slots[*slot])
            return false;
    return true;
}
