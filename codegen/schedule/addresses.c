/* Brings each offset to the form that a GPU addresses in one step: an index shifted by the size of
   an element, plus a constant. Neighbours such as a[i - 1] and a[i + 1] then share the rest. */
#include "codegen/schedule/steps.h"

/* An i64 as `varying` plus `constant`. */
struct sum {
    struct air_value *varying;
    uint64_t constant;
};

static bool has_constant_operand(const struct air_value *value)
{
    return value->operand_count == 2 && air_operand(value, 1)->op == AIR_CONST;
}

/* A sum that cannot overflow is the same in either width. */
static struct sum split_extended(struct air_builder *builder, struct air_value *narrow)
{
    uint64_t constant = 0;
    while (narrow->op == AIR_ADD && (narrow->flags & AIR_IS_FITS) && has_constant_operand(narrow)) {
        constant += (uint64_t)air_signed(narrow->type, air_operand(narrow, 1)->number);
        narrow = air_operand(narrow, 0);
    }
    return (struct sum){air_resize(builder, AIR_I64, true, narrow), constant};
}

static struct sum scale(struct air_builder *builder, struct sum sum, uint64_t factor)
{
    struct air_value *varying =
        __builtin_popcountll(factor) == 1
            ? air_binary_constant(builder, AIR_SHL, sum.varying, __builtin_ctzll(factor))
            : air_binary_constant(builder, AIR_MUL, sum.varying, (int64_t)factor);
    return (struct sum){varying, sum.constant * factor};
}

/* Each part is built where the value itself is, so it serves all that value's users. */
static struct sum split(struct air_function *function, struct air_value *value,
                        const struct air_body *body, struct sum *known)
{
    if (value->op == AIR_CONST)
        return (struct sum){air_constant(function, AIR_I64, 0), value->number};
    bool is_scaled = value->op == AIR_MUL && has_constant_operand(value);
    /* What an outer loop has worked out stays whole. */
    if (value->block->body != body || !(value->op == AIR_SEXT || value->op == AIR_ADD || is_scaled))
        return (struct sum){value, 0};
    if (known[value->id].varying)
        return known[value->id];
    struct air_builder builder = air_before(function, value);
    if (value->op == AIR_SEXT)
        return known[value->id] = split_extended(&builder, air_operand(value, 0));
    struct sum left = split(function, air_operand(value, 0), body, known);
    if (is_scaled)
        return known[value->id] = scale(&builder, left, air_operand(value, 1)->number);
    struct sum right = split(function, air_operand(value, 1), body, known);
    return known[value->id] =
               (struct sum){air_binary(&builder, AIR_ADD, left.varying, right.varying),
                            left.constant + right.constant};
}

void step_split_addresses(struct air_function *function)
{
    struct sum *known = air_allocate(function, function->value_count, sizeof *known);
    AIR_EACH_NESTED(access, &function->body) {
        if (!air_is_access(access))
            continue;
        struct air_builder builder = air_before(function, access);
        struct sum sum = split(function, air_operand(access, 1), access->block->body, known);
        access->operands[1] =
            air_binary_constant(&builder, AIR_ADD, sum.varying, (int64_t)sum.constant);
    }
}
