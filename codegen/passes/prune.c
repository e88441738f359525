/* Marks what the function's effects need, and removes the rest. A loop with no effect and no
   needed result goes too, as C allows. */
#include "codegen/passes/passes.h"

#include "codegen/passes/arguments.h"

struct marking {
    struct air_function *scratch;
    const struct air_block_facts *flow;
    bool *needed;
    air_values pending;
};

static void need(struct marking *marking, struct air_value *value)
{
    if (value && !marking->needed[value->id]) {
        marking->needed[value->id] = true;
        VECTOR_PUSH(marking->scratch, marking->pending, value);
    }
}

static void need_sources(struct marking *marking, const struct air_value *argument)
{
    const struct air_block *block = argument->block;
    const struct air_value *loop = block == block->body->first ? block->body->loop : NULL;
    unsigned index = argument_index(argument);
    if (loop && index-- == 0)
        return;
    if (loop)
        need(marking, air_operand(loop, index + 1));
    air_values sources = loop ? loop_endings(marking->scratch, loop)
                              : jumps_to(marking->scratch, marking->flow, block);
    VECTOR_EACH(source, sources)
        need(marking, air_operand(*source, index));
}

static void need_branches(struct marking *marking, const struct air_body *body)
{
    AIR_EACH_BLOCK(block, body)
        if (block->last->op == AIR_BRANCH)
            need(marking, block->last);
}

static void need_inputs(struct marking *marking, struct air_value *value)
{
    need(marking, air_enclosing_loop(value));
    if (value->op == AIR_ARG) {
        need_sources(marking, value);
    } else if (value->op == AIR_RESULT) {
        need(marking, air_loop_carried(air_operand(value, 0), (unsigned)value->number));
    } else if (value->op == AIR_LOOP) {
        need(marking, air_operand(value, 0));
        need_branches(marking, &value->body);
    } else {
        for (unsigned i = 0; i < value->operand_count; i++)
            need(marking, air_operand(value, i));
    }
}

static bool is_effect(const struct air_function *function, const struct air_value *value)
{
    if (value->op == AIR_LOOP)
        return value->flags & (AIR_IS_PARALLEL | AIR_IS_LEVEL);
    if (value->op == AIR_LOAD)
        return value->flags & AIR_IS_WATCHED;
    if (value->op == AIR_PARAM)
        return function->is_kernel;
    return !air_has(value, AIR_PURE | AIR_READS | AIR_ENDS_BLOCK);
}

static bool sweep_arguments(struct marking *marking, struct air_block *block)
{
    struct air_value *loop = block == block->body->first ? block->body->loop : NULL;
    bool changed = false;
    for (unsigned i = air_argument_count(block); i-- > (loop != NULL);) {
        struct air_value *argument = air_argument(block, i);
        if (marking->needed[argument->id])
            continue;
        if (loop)
            remove_carried(marking->scratch, loop, i - 1, NULL);
        else
            remove_argument(jumps_to(marking->scratch, marking->flow, block), argument, NULL);
        changed = true;
    }
    return changed;
}

static bool sweep(struct marking *marking, const struct air_body *body)
{
    bool changed = false;
    AIR_EACH_BLOCK(block, body) {
        changed |= sweep_arguments(marking, block);
        AIR_EACH_VALUE(value, block)
            if (!marking->needed[value->id] && value->op != AIR_ARG &&
                !air_has(value, AIR_ENDS_BLOCK)) {
                air_remove(value);
                changed = true;
            }
        for (struct air_value *value = block->first; value; value = value->next)
            changed |= sweep(marking, &value->body);
    }
    return changed;
}

bool pass_prune(struct air_function *function)
{
    struct air_function *scratch = air_function_new("");
    struct marking marking = {scratch, air_find_flow(function, scratch),
                              .needed = air_allocate(scratch, function->value_count, sizeof(bool))};
    need_branches(&marking, &function->body);
    AIR_EACH_NESTED(value, &function->body)
        if (is_effect(function, value))
            need(&marking, value);
    for (unsigned i = 0; i < marking.pending.count; i++)
        need_inputs(&marking, marking.pending.items[i]);
    bool changed = sweep(&marking, &function->body);
    air_function_free(scratch);
    return changed;
}
