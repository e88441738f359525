#include "codegen/schedule/blocking/seal.h"

#include "codegen/air/vector.h"
#include "codegen/schedule/loops.h"

/* Leaves one `next`, in the last block. */
static void join_endings(struct air_function *function, struct air_value *loop)
{
    struct air_block *join = air_block_new(function, &loop->body, NULL);
    air_values carried = {0};
    for (unsigned i = 1; i < loop->operand_count; i++)
        VECTOR_PUSH(function, carried,
                    air_add_argument(function, join, air_operand(loop, i)->type));
    for (struct air_block *block = loop->body.first; block != join; block = block->next)
        if (!air_target_count(block)) {
            block->last->op = AIR_JUMP;
            block->last->targets[0] = join;
        }
    struct air_builder builder = air_at_end(function, join);
    air_add(&builder, AIR_NEXT, AIR_VOID, carried.count, carried.items);
}

/* The first later block that every way passes. `is_target` is scratch, by block id. */
static struct air_block *find_meeting(struct air_block *block, bool *is_target)
{
    for (unsigned ahead = 0;; block = block->next) {
        for (unsigned i = 0; i < air_target_count(block); i++) {
            ahead += !is_target[block->last->targets[i]->id];
            is_target[block->last->targets[i]->id] = true;
        }
        ahead -= is_target[block->next->id];
        if (ahead == 0)
            return block->next;
    }
}

static void take_blocks(struct air_function *function, struct air_value *once,
                        struct air_block *first, struct air_block *meeting)
{
    air_place(first->last, once->body.first, NULL);
    while (first->next != meeting)
        air_block_move(first->next, &once->body, once->body.last);
    struct air_block *end = air_block_new(function, &once->body, NULL);
    air_values results = {0};
    for (unsigned i = 1; i < once->operand_count; i++)
        VECTOR_PUSH(function, results, air_add_argument(function, end, air_operand(once, i)->type));
    for (struct air_block *block = once->body.first; block != end; block = block->next)
        for (unsigned i = 0; i < air_target_count(block); i++)
            if (block->last->targets[i] == meeting)
                block->last->targets[i] = end;
    struct air_builder builder = air_at_end(function, end);
    air_add(&builder, AIR_NEXT, AIR_VOID, results.count, results.items);
}

static void seal_until(struct air_function *function, struct air_block *first,
                       struct air_block *meeting)
{
    struct air_builder builder = air_before(function, first->last);
    air_values zeros = {0};
    for (const struct air_value *argument = meeting->first; argument->op == AIR_ARG;
         argument = argument->next)
        VECTOR_PUSH(function, zeros, air_constant(function, argument->type, 0));
    struct air_value *once =
        loop_if(&builder, air_constant(function, AIR_I1, 1), zeros.count, zeros.items);
    take_blocks(function, once, first, meeting);
    for (unsigned i = 0; i < zeros.count; i++)
        air_replace(meeting->first, air_loop_result(function, once, i));
    while (meeting->first)
        air_place(meeting->first, first, NULL);
    air_block_remove(meeting);
}

/* Loops behind a branch stay as they are. */
static void seal_loop(struct air_function *function, struct air_value *loop)
{
    struct air_block *first = loop->body.first;
    if (air_loop_has_break(loop))
        return;
    if (first->next)
        join_endings(function, loop);
    for (struct air_value *value = first->first; value; value = value->next) {
        if (value->op == AIR_LOOP)
            seal_loop(function, value);
        while (value->next == first->last && first->next) {
            bool *is_target = air_allocate(function, function->block_count, sizeof(bool));
            seal_until(function, first, find_meeting(first, is_target));
            for (value = value->next; value->next->op == AIR_RESULT;)
                value = value->next;
        }
    }
}

struct air_value *seal_kernel(struct air_function *function)
{
    struct air_block *first = function->body.first;
    struct air_builder builder = air_at_end(function, first);
    struct air_value *kernel = loop_if(&builder, air_constant(function, AIR_I1, 1), 0, NULL);
    AIR_EACH_VALUE(value, first)
        if (value->op != AIR_PARAM && value != kernel)
            air_place(value, kernel->body.first, NULL);
    while (first->next)
        air_block_move(first->next, &kernel->body, kernel->body.last);
    AIR_EACH_BLOCK(block, &kernel->body)
        if (block->last->op == AIR_RETURN)
            block->last->op = AIR_NEXT;
    air_add(&builder, AIR_RETURN, AIR_VOID, 0, NULL);
    seal_loop(function, kernel);
    return kernel;
}
