/* Values: their tables, their place in a block, and constants. */
#include "codegen/air/air.h"

#include "codegen/air/evaluate.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(AIR_FLAG_COUNT <= 31, "the flags no longer fit in an enum");

const struct air_op_info air_ops[AIR_OP_COUNT] = {
#define AIR_OP(name, spelling, signature, traits) {spelling, signature, traits},
#include "codegen/air/ops.def"
#undef AIR_OP
};

const char *const air_flag_spellings[AIR_FLAG_COUNT] = {
#define AIR_FLAG(name, spelling) spelling,
#include "codegen/air/flags.def"
#undef AIR_FLAG
};

const char *const air_type_spellings[AIR_TYPE_COUNT] = {"void", "i1",  "i32", "i64",
                                                        "f32",  "f64", "ptr"};

unsigned air_type_bits(enum air_type type)
{
    static const unsigned bits[AIR_TYPE_COUNT] = {0, 1, 32, 64, 32, 64, 64};
    return bits[type];
}

bool air_type_is_float(enum air_type type)
{
    return type == AIR_F32 || type == AIR_F64;
}

uint64_t air_truncate(enum air_type type, uint64_t bits)
{
    unsigned width = air_type_bits(type);
    return width == 64 ? bits : bits & ((UINT64_C(1) << width) - 1);
}

int64_t air_signed(enum air_type type, uint64_t bits)
{
    return type == AIR_I32 ? (int32_t)bits : (int64_t)bits;
}

bool air_has(const struct air_value *value, unsigned traits)
{
    return air_ops[value->op].traits & traits;
}

bool air_is_access(const struct air_value *value)
{
    return value->op == AIR_LOAD || value->op == AIR_STORE;
}

bool air_is_float_sum(const struct air_value *value)
{
    return value->op == AIR_FADD || value->op == AIR_FSUB;
}

const struct air_value *air_host_cause(const struct air_function *function)
{
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == AIR_HOST)
            return value;
    return NULL;
}

struct air_value *air_value_new(struct air_function *function, enum air_op op, enum air_type type,
                                unsigned operand_count, struct air_value *const *operands)
{
    struct air_value *value = air_allocate(function, 1, sizeof *value);
    value->op = op;
    value->type = type;
    value->id = function->value_count++;
    value->operand_count = operand_count;
    value->operands = air_allocate(function, operand_count, sizeof(struct air_value *));
    for (unsigned i = 0; operands && i < operand_count; i++)
        value->operands[i] = operands[i];
    value->body.loop = value;
    return value;
}

void air_remove(struct air_value *value)
{
    struct air_block *block = value->block;
    if (!block)
        return;
    *(value->previous ? &value->previous->next : &block->first) = value->next;
    *(value->next ? &value->next->previous : &block->last) = value->previous;
    value->block = NULL;
    value->previous = value->next = NULL;
}

void air_place(struct air_value *value, struct air_block *block, struct air_value *before)
{
    air_remove(value);
    value->block = block;
    value->next = before;
    value->previous = before ? before->previous : block->last;
    *(value->previous ? &value->previous->next : &block->first) = value;
    *(before ? &before->previous : &block->last) = value;
}

void air_replace(struct air_value *value, struct air_value *replacement)
{
    air_remove(value);
    value->replacement = replacement;
}

struct air_value *air_current(struct air_value *value)
{
    while (value->replacement)
        value = value->replacement;
    return value;
}

/* Writes only after a replacement, so threads may share a function that nobody changes. */
struct air_value *air_operand(const struct air_value *value, unsigned index)
{
    struct air_value **operand = &value->operands[index];
    if ((*operand)->replacement)
        *operand = air_current(*operand);
    return *operand;
}

void air_append_operand(struct air_function *function, struct air_value *value,
                        struct air_value *operand)
{
    size_t size = sizeof(struct air_value *);
    struct air_value **operands = air_allocate(function, value->operand_count + 1, size);
    memcpy(operands, value->operands, value->operand_count * size);
    operands[value->operand_count++] = operand;
    value->operands = operands;
}

static int compare_constants(const void *one, const void *other)
{
    const struct air_value *left = one, *right = other;
    if (left->type != right->type)
        return left->type < right->type ? -1 : 1;
    return (left->number > right->number) - (left->number < right->number);
}

struct air_value *air_constant(struct air_function *function, enum air_type type, uint64_t bits)
{
    struct air_value wanted = {.type = type, .number = air_truncate(type, bits)};
    struct air_value **found = tfind(&wanted, &function->constants, compare_constants);
    if (found)
        return *found;
    struct air_value *constant = air_value_new(function, AIR_CONST, type, 0, NULL);
    constant->number = wanted.number;
    if (!tsearch(constant, &function->constants, compare_constants))
        abort();
    return constant;
}

struct air_value *air_float_constant(struct air_function *function, enum air_type type,
                                     double number)
{
    return air_constant(function, type, air_from_double(type, number));
}

bool air_is_constant(const struct air_value *value, int64_t number)
{
    return value->op == AIR_CONST && value->number == air_truncate(value->type, (uint64_t)number);
}
