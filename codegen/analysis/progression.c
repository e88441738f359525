#include "codegen/analysis/progression.h"

#include "codegen/passes/arguments.h"

enum { LONGEST_CHAIN = 64, DEEPEST_EXPRESSION = 8 };

static const struct progression none = {0};

static bool is_resize(const struct air_value *value)
{
    bool resizes = value->op == AIR_SEXT || value->op == AIR_ZEXT || value->op == AIR_TRUNC;
    return resizes && air_operand(value, 0)->type != AIR_I1;
}

static bool cannot_wrap(const struct air_value *value)
{
    return value->op == AIR_OFFSET || value->op == AIR_SEXT || (value->flags & AIR_IS_FITS);
}

/* The value that every `next` passes for a carried value, or null. */
static struct air_value *next_value(const struct air_value *loop, unsigned index)
{
    struct air_value *next = NULL;
    AIR_EACH_BLOCK(block, &loop->body) {
        if (block->last->op != AIR_NEXT)
            continue;
        if (next && next != air_operand(block->last, index))
            return NULL;
        next = air_operand(block->last, index);
    }
    return next;
}

/* Which operand of `value` continues the way back to a counter, if the rest is invariant. */
static int varying_operand(const struct air_value *value, const struct air_value *loop)
{
    if (is_resize(value) || air_has(value, AIR_NARROWS))
        return 0;
    if (value->op != AIR_ADD && value->op != AIR_SUB && value->op != AIR_OFFSET)
        return -1;
    if (!air_is_inside(air_operand(value, 1), loop))
        return 0;
    return value->op == AIR_ADD && !air_is_inside(air_operand(value, 0), loop) ? 1 : -1;
}

/* How many low bits the counter has. A narrow one must start within them, else 0. */
static unsigned counter_bits(struct air_builder *builder, const struct air_value *next,
                             struct air_value *initial)
{
    if (!air_has(next, AIR_NARROWS))
        return air_type_bits(next->type);
    unsigned bits = (unsigned)next->number;
    return air_wrap(builder, next->op == AIR_SWRAP, bits, initial) == initial ? bits : 0;
}

static bool is_chain(const struct air_value *link, const struct air_value *counter, unsigned bits)
{
    const struct air_value *loop = air_enclosing_loop(counter);
    for (unsigned length = 0; link != counter; length++) {
        int varying = air_is_inside(link, loop) ? varying_operand(link, loop) : -1;
        if (varying < 0 || length > LONGEST_CHAIN || air_type_bits(link->type) < bits ||
            (air_has(link, AIR_NARROWS) && link->number < bits))
            return false;
        link = air_operand(link, (unsigned)varying);
    }
    return true;
}

struct progression counter_progression(struct air_function *function, struct air_value *loop,
                                       unsigned index)
{
    struct air_value *counter = air_loop_carried(loop, index), *link = next_value(loop, index);
    if (!link || counter->type == AIR_I1 || air_type_is_float(counter->type))
        return none;
    struct air_builder builder = air_before(function, loop);
    unsigned bits = counter_bits(&builder, link, air_operand(loop, index + 1));
    if (!bits || !is_chain(link, counter, bits))
        return none;
    struct progression found = {air_constant(function, AIR_I64, 0), true,
                                air_has(link, AIR_NARROWS)};
    while (link != counter) {
        unsigned varying = (unsigned)varying_operand(link, loop);
        if (link->operand_count == 2)
            found.step =
                air_binary(&builder, link->op == AIR_SUB ? AIR_SUB : AIR_ADD, found.step,
                           air_resize(&builder, AIR_I64, true, air_operand(link, !varying)));
        found.fits &= cannot_wrap(link);
        link = air_operand(link, varying);
    }
    if (bits < 32)
        found.step = air_wrap(&builder, true, bits, found.step);
    return found;
}

struct derivation {
    struct air_builder builder;
    struct air_value *loop;
};

static struct progression derive(struct derivation *derivation, struct air_value *value,
                                 unsigned depth);

static struct progression derive_binary(struct derivation *derivation, struct air_value *value,
                                        unsigned depth)
{
    struct air_builder *builder = &derivation->builder;
    struct air_value *right = air_operand(value, 1);
    struct progression one = derive(derivation, air_operand(value, 0), depth + 1);
    struct progression other = derive(derivation, right, depth + 1);
    if (!one.step || !other.step || (value->op == AIR_MUL && right->op != AIR_CONST))
        return none;
    if (value->op == AIR_MUL)
        other.step = air_resize(builder, AIR_I64, true, right);
    enum air_op op = value->op == AIR_OFFSET ? AIR_ADD : value->op;
    return (struct progression){air_binary(builder, op, one.step, other.step),
                                one.fits && other.fits && cannot_wrap(value), false};
}

static struct progression derive(struct derivation *derivation, struct air_value *value,
                                 unsigned depth)
{
    struct air_function *function = derivation->builder.function;
    struct air_value *loop = derivation->loop;
    if (!air_is_inside(value, loop))
        return (struct progression){air_constant(function, AIR_I64, 0), true, false};
    if (depth > DEEPEST_EXPRESSION)
        return none;
    if (value == air_loop_index(loop))
        return (struct progression){air_constant(function, AIR_I64, 1), true, false};
    if (value->op == AIR_ARG)
        return counter_progression(function, loop, argument_index(value) - 1);
    if (value->op == AIR_ADD || value->op == AIR_SUB || value->op == AIR_MUL ||
        value->op == AIR_OFFSET)
        return derive_binary(derivation, value, depth);
    bool is_address = value->op == AIR_BITCAST && air_operand(value, 0)->type == AIR_PTR;
    if (!is_address && !is_resize(value) && !air_has(value, AIR_NARROWS))
        return none;
    struct progression inner = derive(derivation, air_operand(value, 0), depth + 1);
    return (struct progression){inner.step, inner.fits && (is_address || cannot_wrap(value)),
                                false};
}

struct progression value_progression(struct air_function *function, struct air_value *loop,
                                     struct air_value *value)
{
    return derive(&(struct derivation){air_before(function, loop), loop}, value, 0);
}

struct air_value *counter_after(struct air_builder *builder, struct air_value *loop, unsigned index,
                                struct progression progression, struct air_value *iterations)
{
    struct air_value *initial = air_operand(loop, index + 1), *next = next_value(loop, index);
    unsigned flags = progression.fits ? AIR_IS_FITS : 0;
    struct air_value *gain = air_compute(builder, AIR_MUL, AIR_I64, flags, 2,
                                         (struct air_value *[]){iterations, progression.step});
    if (initial->type == AIR_PTR)
        return air_binary(builder, AIR_OFFSET, initial, gain);
    struct air_value *first = air_resize(builder, AIR_I64, true, initial);
    struct air_value *value =
        air_compute(builder, AIR_ADD, AIR_I64, flags, 2, (struct air_value *[]){first, gain});
    if (initial->type == AIR_I32)
        value = air_compute(builder, AIR_TRUNC, AIR_I32, flags, 1, &value);
    if (!air_has(next, AIR_NARROWS))
        return value;
    value = air_add(builder, next->op, value->type, 1, &value);
    value->number = next->number;
    value->flags = AIR_IS_COUNTER;
    return value;
}
