#include "codegen/analysis/assertions.h"

bool has_assertions(const struct analysis *analysis)
{
    AIR_EACH_NESTED(value, &analysis->loop->body)
        if (value->op == AIR_ASSERT)
            return true;
    return false;
}

/* The assertions that every way to `access` passes. */
static air_values assertions_before(const struct analysis *analysis, const struct air_value *access)
{
    air_values found = {0};
    for (struct air_value *value = air_first(&analysis->loop->body); value && value != access;
         value = air_following(value, &analysis->loop->body))
        if (value->op == AIR_ASSERT && air_dominates(analysis->flow, value->block, access->block))
            VECTOR_PUSH(analysis->function, found, value);
    return found;
}

struct range asserted_offsets(struct analysis *analysis, const struct access *access)
{
    if (!analysis->model->has_assertions || !is_variant(analysis, access->value))
        return (struct range){0};
    air_values assertions = assertions_before(analysis, access->value);
    if (!assertions.count)
        return (struct range){0};
    struct condition holds = {isl_set_copy(access->context->outline), false};
    VECTOR_EACH(assertion, assertions)
        holds = both(holds, condition_of(analysis->model, air_operand(*assertion, 0), true));
    struct range range =
        range_of(analysis->model, &(struct context){.outline = holds.set}, access->offset);
    isl_set_free(holds.set);
    return range;
}
