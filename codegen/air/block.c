/* Blocks, and how they nest in loops. */
#include "codegen/air/air.h"

void air_block_remove(struct air_block *block)
{
    struct air_body *body = block->body;
    if (!body)
        return;
    *(block->previous ? &block->previous->next : &body->first) = block->next;
    *(block->next ? &block->next->previous : &body->last) = block->previous;
    block->body = NULL;
    block->previous = block->next = NULL;
}

void air_block_move(struct air_block *block, struct air_body *body, struct air_block *after)
{
    air_block_remove(block);
    block->body = body;
    block->previous = after ? after : body->last;
    block->next = after ? after->next : NULL;
    *(block->previous ? &block->previous->next : &body->first) = block;
    *(block->next ? &block->next->previous : &body->last) = block;
}

struct air_block *air_block_new(struct air_function *function, struct air_body *body,
                                struct air_block *after)
{
    struct air_block *block = air_allocate(function, 1, sizeof *block);
    block->id = function->block_count++;
    air_block_move(block, body, after);
    return block;
}

struct air_block *air_block_split(struct air_function *function, struct air_value *value)
{
    struct air_block *rest = air_block_new(function, value->block->body, value->block);
    while (value) {
        struct air_value *next = value->next;
        air_place(value, rest, NULL);
        value = next;
    }
    return rest;
}

unsigned air_target_count(const struct air_block *block)
{
    enum air_op op = block->last ? block->last->op : AIR_RETURN;
    return op == AIR_BRANCH ? 2 : op == AIR_JUMP;
}

unsigned air_argument_count(const struct air_block *block)
{
    unsigned count = 0;
    for (const struct air_value *value = block->first; value && value->op == AIR_ARG;
         value = value->next)
        count++;
    return count;
}

struct air_value *air_argument(const struct air_block *block, unsigned index)
{
    struct air_value *value = block->first;
    while (index--)
        value = value->next;
    return value;
}

struct air_value *air_after_arguments(const struct air_block *block)
{
    return air_argument(block, air_argument_count(block));
}

struct air_value *air_add_argument(struct air_function *function, struct air_block *block,
                                   enum air_type type)
{
    struct air_value *argument = air_value_new(function, AIR_ARG, type, 0, NULL);
    air_place(argument, block, air_after_arguments(block));
    return argument;
}

static struct air_value *first_from(const struct air_block *block)
{
    while (block && !block->first)
        block = block->next;
    return block ? block->first : NULL;
}

struct air_value *air_first(const struct air_body *body)
{
    return first_from(body->first);
}

struct air_value *air_following(const struct air_value *value, const struct air_body *within)
{
    struct air_value *found = air_first(&value->body);
    while (!found) {
        found = value->next ? value->next : first_from(value->block->next);
        if (value->block->body == within)
            break;
        value = value->block->body->loop;
    }
    return found;
}

struct air_value *air_enclosing_loop(const struct air_value *value)
{
    return value->block ? value->block->body->loop : NULL;
}

bool air_is_inside(const struct air_value *value, const struct air_value *loop)
{
    do
        value = air_enclosing_loop(value);
    while (value && value != loop);
    return value != NULL;
}

struct air_value *air_outer_loop(const struct air_function *function)
{
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == AIR_LOOP)
            return value;
    return NULL;
}

struct air_value *air_loop_index(const struct air_value *loop)
{
    return loop->body.first->first;
}

struct air_value *air_loop_carried(const struct air_value *loop, unsigned index)
{
    return air_argument(loop->body.first, index + 1);
}

struct air_value *air_loop_result(struct air_function *function, struct air_value *loop,
                                  unsigned index)
{
    struct air_value *after = loop->next;
    for (; after && after->op == AIR_RESULT; after = after->next)
        if (after->number == index)
            return after;
    enum air_type type = air_operand(loop, index + 1)->type;
    struct air_value *result = air_value_new(function, AIR_RESULT, type, 1, &loop);
    result->number = index;
    air_place(result, loop->block, after);
    return result;
}

bool air_loop_is_counted(const struct air_value *loop)
{
    return !air_is_constant(air_operand(loop, 0), -1);
}

bool air_loop_has_break(const struct air_value *loop)
{
    AIR_EACH_BLOCK(block, &loop->body)
        if (block->last->op == AIR_BREAK)
            return true;
    return false;
}

bool air_loop_is_straight(const struct air_value *loop)
{
    return air_loop_is_counted(loop) && loop->body.first->last->op == AIR_NEXT;
}

bool air_loop_stores(const struct air_value *loop)
{
    AIR_EACH_NESTED(value, &loop->body)
        if (value->op == AIR_STORE)
            return true;
    return false;
}
