#include "codegen/air/build.h"

#include "codegen/air/fold.h"

#include <assert.h>

struct air_builder air_before(struct air_function *function, struct air_value *value)
{
    return (struct air_builder){function, value->block, value, value->position};
}

struct air_builder air_at_end(struct air_function *function, struct air_block *block)
{
    return (struct air_builder){function, block, NULL, 0};
}

struct air_value *air_add(struct air_builder *builder, enum air_op op, enum air_type type,
                          unsigned operand_count, struct air_value *const *operands)
{
    struct air_value *value = air_value_new(builder->function, op, type, operand_count, operands);
    value->position = builder->position;
    air_place(value, builder->block, builder->before);
    return value;
}

struct air_value *air_leaf(struct air_builder *builder, enum air_op op, enum air_type type,
                           uint64_t number)
{
    struct air_value *value = air_add(builder, op, type, 0, NULL);
    value->number = number;
    return value;
}

static struct air_value *fold_or_add(struct air_builder *builder, struct air_value wanted)
{
    struct air_value *value = air_fold(builder, &wanted);
    if (value)
        return value;
    value = air_add(builder, wanted.op, wanted.type, wanted.operand_count, wanted.operands);
    value->flags = wanted.flags;
    value->number = wanted.number;
    return value;
}

struct air_value *air_compute(struct air_builder *builder, enum air_op op, enum air_type type,
                              unsigned flags, unsigned operand_count,
                              struct air_value *const *operands)
{
    struct air_value *own_operands[3];
    assert(operand_count <= 3);
    for (unsigned i = 0; i < operand_count; i++)
        own_operands[i] = operands[i];
    return fold_or_add(builder, (struct air_value){.op = op,
                                                   .type = type,
                                                   .flags = flags,
                                                   .operand_count = operand_count,
                                                   .operands = own_operands});
}

struct air_value *air_unary(struct air_builder *builder, enum air_op op, struct air_value *operand)
{
    return air_compute(builder, op, operand->type, 0, 1, &operand);
}

struct air_value *air_binary(struct air_builder *builder, enum air_op op, struct air_value *left,
                             struct air_value *right)
{
    enum air_type type = air_ops[op].signature[0] == 'b' ? AIR_I1 : left->type;
    return air_compute(builder, op, type, 0, 2, (struct air_value *[]){left, right});
}

struct air_value *air_binary_constant(struct air_builder *builder, enum air_op op,
                                      struct air_value *left, int64_t right)
{
    enum air_type type = left->type == AIR_PTR ? AIR_I64 : left->type;
    return air_binary(builder, op, left, air_constant(builder->function, type, (uint64_t)right));
}

struct air_value *air_select(struct air_builder *builder, struct air_value *condition,
                             struct air_value *if_true, struct air_value *if_false)
{
    return air_compute(builder, AIR_SELECT, if_true->type, 0, 3,
                       (struct air_value *[]){condition, if_true, if_false});
}

struct air_value *air_not(struct air_builder *builder, struct air_value *condition)
{
    return air_binary_constant(builder, AIR_XOR, condition, 1);
}

struct air_value *air_convert(struct air_builder *builder, enum air_op op, enum air_type type,
                              struct air_value *operand)
{
    return operand->type == type ? operand : air_compute(builder, op, type, 0, 1, &operand);
}

struct air_value *air_resize(struct air_builder *builder, enum air_type type, bool is_signed,
                             struct air_value *operand)
{
    if (operand->type == AIR_PTR)
        operand = air_convert(builder, AIR_BITCAST, AIR_I64, operand);
    if (operand->type == type)
        return operand;
    if (type == AIR_I1)
        return air_binary_constant(builder, AIR_NE, operand, 0);
    if (operand->type == AIR_I64)
        return air_convert(builder, AIR_TRUNC, type, operand);
    return air_convert(builder, is_signed && operand->type == AIR_I32 ? AIR_SEXT : AIR_ZEXT, type,
                       operand);
}

struct air_value *air_wrap(struct air_builder *builder, bool is_signed, unsigned bits,
                           struct air_value *operand)
{
    return fold_or_add(builder, (struct air_value){.op = is_signed ? AIR_SWRAP : AIR_UWRAP,
                                                   .type = operand->type,
                                                   .number = bits,
                                                   .operand_count = 1,
                                                   .operands = &operand});
}

struct air_value *air_load(struct air_builder *builder, enum air_type type, unsigned bytes,
                           struct air_value *region, struct air_value *offset)
{
    struct air_value *load =
        air_add(builder, AIR_LOAD, type, 2, (struct air_value *[]){region, offset});
    load->number = bytes;
    return load;
}

struct air_value *air_store(struct air_builder *builder, unsigned bytes, struct air_value *region,
                            struct air_value *offset, struct air_value *value)
{
    struct air_value *store =
        air_add(builder, AIR_STORE, AIR_VOID, 3, (struct air_value *[]){region, offset, value});
    store->number = bytes;
    return store;
}

struct air_value *air_jump(struct air_builder *builder, struct air_block *target,
                           unsigned argument_count, struct air_value *const *arguments)
{
    struct air_value *jump = air_add(builder, AIR_JUMP, AIR_VOID, argument_count, arguments);
    jump->targets[0] = target;
    return jump;
}

struct air_value *air_branch(struct air_builder *builder, struct air_value *condition,
                             struct air_block *if_true, struct air_block *if_false)
{
    struct air_value *branch = air_add(builder, AIR_BRANCH, AIR_VOID, 1, &condition);
    branch->targets[0] = if_true;
    branch->targets[1] = if_false;
    return branch;
}

struct air_value *air_loop(struct air_builder *builder, struct air_value *count,
                           unsigned carried_count, struct air_value *const *initial)
{
    struct air_value *loop = air_add(builder, AIR_LOOP, AIR_VOID, carried_count + 1, NULL);
    struct air_block *first = air_block_new(builder->function, &loop->body, NULL);
    for (unsigned i = 0; i <= carried_count; i++) {
        loop->operands[i] = i ? initial[i - 1] : count;
        air_add_argument(builder->function, first, loop->operands[i]->type);
    }
    return loop;
}
