/* Dissolving a loop into the blocks around it, and changing what it counts. */
#include "codegen/schedule/loops.h"

#include "codegen/air/vector.h"

/* Moves what follows the loop to a block that takes the loop's results as arguments. */
static struct air_block *split_after(struct air_function *function, struct air_value *loop)
{
    struct air_value *rest = loop->next;
    while (rest->op == AIR_RESULT)
        rest = rest->next;
    struct air_block *after = air_block_split(function, rest);
    for (unsigned i = 1; i < loop->operand_count; i++)
        air_add_argument(function, after, air_operand(loop, i)->type);
    while (loop->next)
        air_replace(loop->next, air_argument(after, (unsigned)loop->next->number));
    return after;
}

void loop_run_once(struct air_function *function, struct air_value *loop, struct air_value *index,
                   struct air_value *condition)
{
    struct air_block *before = loop->block, *first = loop->body.first;
    struct air_block *after = split_after(function, loop);
    for (unsigned i = 0; i < loop->operand_count; i++)
        air_replace(first->first, i ? air_operand(loop, i) : index);
    AIR_EACH_BLOCK(block, &loop->body) {
        if (block->last->op == AIR_NEXT || block->last->op == AIR_BREAK) {
            block->last->op = AIR_JUMP;
            block->last->targets[0] = after;
        }
        air_block_move(block, after->body, after->previous);
    }
    struct air_block *skip = air_block_new(function, after->body, after->previous);
    struct air_builder builder = air_at_end(function, skip);
    air_jump(&builder, after, loop->operand_count - 1, loop->operands + 1);
    air_remove(loop);
    builder = air_at_end(function, before);
    air_branch(&builder, condition, first, skip);
}

struct air_value *loop_if(struct air_builder *builder, struct air_value *condition,
                          unsigned carried_count, struct air_value *const *initial)
{
    return air_loop(builder, air_resize(builder, AIR_I32, false, condition), carried_count,
                    initial);
}

/* Null unless it is such a loop. */
static struct air_value *condition_of(struct air_function *function, const struct air_value *loop)
{
    const struct air_value *count = air_operand(loop, 0);
    if (count->op == AIR_CONST)
        return count->number <= 1 ? air_constant(function, AIR_I1, count->number) : NULL;
    return count->op == AIR_ZEXT && air_operand(count, 0)->type == AIR_I1 ? air_operand(count, 0)
                                                                          : NULL;
}

/* Going backwards, splitting a block moves few values. */
void loops_dissolve_ifs(struct air_function *function)
{
    air_values ifs = {0};
    AIR_EACH_NESTED(loop, &function->body)
        if (loop->op == AIR_LOOP && condition_of(function, loop))
            VECTOR_PUSH(function, ifs, loop);
    for (unsigned i = ifs.count; i-- > 0;)
        loop_run_once(function, ifs.items[i],
                      air_constant(function, air_loop_index(ifs.items[i])->type, 0),
                      condition_of(function, ifs.items[i]));
}

/* Returns a builder for the start of the body, where the caller replaces the old index. */
static struct air_builder add_index(struct air_function *function, struct air_value *loop,
                                    struct air_value *count)
{
    struct air_value *index = air_value_new(function, AIR_ARG, count->type, 0, NULL);
    air_place(index, loop->body.first, air_loop_index(loop));
    loop->operands[0] = count;
    return air_before(function, air_after_arguments(loop->body.first));
}

void loop_step_through(struct air_function *function, struct air_value *loop,
                       struct air_value *first, struct air_value *step, struct air_value *count)
{
    struct air_value *old_index = air_loop_index(loop);
    struct air_builder builder = add_index(function, loop, count);
    struct air_value *index = air_binary(
        &builder, AIR_ADD, air_binary(&builder, AIR_MUL, air_loop_index(loop), step), first);
    air_replace(old_index, air_resize(&builder, old_index->type, false, index));
}

void loop_recount(struct air_function *function, struct air_value *loop, struct air_value *first,
                  struct air_value *count)
{
    struct air_value *old_index = air_loop_index(loop);
    struct air_builder builder = add_index(function, loop, count);
    struct air_value *widened = air_resize(&builder, old_index->type, false, air_loop_index(loop));
    air_replace(old_index, air_binary(&builder, AIR_ADD, widened, first));
}
