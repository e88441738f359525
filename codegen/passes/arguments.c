#include "codegen/passes/arguments.h"

air_values loop_endings(struct air_function *function, const struct air_value *loop)
{
    air_values endings = {0};
    AIR_EACH_BLOCK(block, &loop->body)
        if (block->last->op == AIR_NEXT || block->last->op == AIR_BREAK)
            VECTOR_PUSH(function, endings, block->last);
    return endings;
}

air_values jumps_to(struct air_function *function, const struct air_block_facts *flow,
                    const struct air_block *block)
{
    air_values jumps = {0};
    VECTOR_EACH(from, flow[block->id].predecessors)
        VECTOR_PUSH(function, jumps, (*from)->last);
    return jumps;
}

unsigned argument_index(const struct air_value *argument)
{
    unsigned index = 0;
    for (argument = argument->previous; argument; argument = argument->previous)
        index++;
    return index;
}

static void remove_operand(struct air_value *value, unsigned index)
{
    value->operand_count--;
    for (unsigned i = index; i < value->operand_count; i++)
        value->operands[i] = value->operands[i + 1];
}

void remove_argument(air_values jumps, struct air_value *argument, struct air_value *replacement)
{
    unsigned index = argument_index(argument);
    VECTOR_EACH(jump, jumps)
        remove_operand(*jump, index);
    air_replace(argument, replacement);
}

void remove_carried(struct air_function *function, struct air_value *loop, unsigned index,
                    struct air_value *replacement)
{
    air_values endings = loop_endings(function, loop);
    VECTOR_EACH(ending, endings)
        remove_operand(*ending, index);
    remove_operand(loop, index + 1);
    air_replace(air_loop_carried(loop, index), replacement);
    for (struct air_value *result = loop->next, *after; result->op == AIR_RESULT; result = after) {
        after = result->next;
        if (result->number == index)
            air_replace(result, replacement);
        else if (result->number > index)
            result->number--;
    }
}
