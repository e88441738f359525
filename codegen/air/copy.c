/* Copying values, within a function or into another. */
#include "codegen/air/build.h"

#include <assert.h>

static struct air_value *stand_in(struct air_function *function, struct air_value *operand,
                                  struct air_value **copies)
{
    if (operand->op == AIR_CONST)
        return air_constant(function, operand->type, operand->number);
    return copies[operand->id] ? copies[operand->id] : operand;
}

/* The block that lies as far after `from_copy` as `target` lies after `from`. */
static struct air_block *matching_block(const struct air_block *from,
                                        const struct air_block *target, struct air_block *from_copy)
{
    for (; from != target; from = from->next) {
        assert(from && from_copy);
        from_copy = from_copy->next;
    }
    return from_copy;
}

static void copy_body(struct air_function *function, const struct air_body *body,
                      struct air_body *into, struct air_value **copies)
{
    for (const struct air_block *block = body->first; block; block = block->next)
        air_block_new(function, into, NULL);
    struct air_builder builder = air_at_end(function, into->first);
    AIR_EACH_BLOCK(block, body) {
        AIR_EACH_VALUE(value, block)
            air_copy(&builder, value, copies);
        for (unsigned i = 0; i < air_target_count(block); i++)
            builder.block->last->targets[i] =
                matching_block(block, block->last->targets[i], builder.block);
        builder.block = builder.block->next;
    }
}

struct air_value *air_copy(struct air_builder *builder, const struct air_value *value,
                           struct air_value **copies)
{
    struct air_function *function = builder->function;
    struct air_value *copy = air_add(builder, value->op, value->type, value->operand_count, NULL);
    for (unsigned i = 0; i < value->operand_count; i++)
        copy->operands[i] = stand_in(function, air_operand(value, i), copies);
    copy->flags = value->flags;
    copy->number = value->number;
    copy->text = value->text ? air_format(function, "%s", value->text) : NULL;
    copy->position = value->position;
    copies[value->id] = copy;
    copy_body(function, &value->body, &copy->body, copies);
    return copy;
}
