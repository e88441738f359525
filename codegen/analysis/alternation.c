/* An inner loop that swaps two pointers carries two constants, their tags, that change places in
   each iteration. Written in terms of the index, they show which array an iteration reaches. */
#include "codegen/analysis/state.h"
#include "codegen/passes/passes.h"

static bool starts_as_tag(const struct air_value *loop, unsigned index)
{
    const struct air_value *initial = air_operand(loop, index + 1);
    return initial->op == AIR_CONST && initial->type == AIR_I32;
}

/* Whether carried value `to` always takes over from `from`. */
static bool succeeds(const struct air_value *loop, unsigned to, unsigned from)
{
    AIR_EACH_BLOCK(block, &loop->body)
        if (block->last->op == AIR_NEXT &&
            air_operand(block->last, to) != air_loop_carried(loop, from))
            return false;
    return true;
}

/* The first of the two after an even number of swaps, and otherwise the second. */
static struct air_value *after_swaps(struct air_builder *builder, struct air_value *swaps,
                                     struct air_value *const tags[2])
{
    struct air_value *parity = air_binary_constant(builder, AIR_AND, swaps, 1);
    return air_select(builder, air_binary_constant(builder, AIR_EQ, parity, 0), tags[0], tags[1]);
}

static void rewrite(struct air_function *function, struct air_value *loop, unsigned index,
                    unsigned partner)
{
    struct air_value *tags[] = {air_operand(loop, index + 1), air_operand(loop, partner + 1)};
    struct air_builder before = air_before(function, loop);
    if (air_loop_is_counted(loop) && !air_loop_has_break(loop))
        air_replace(air_loop_result(function, loop, index),
                    after_swaps(&before, air_operand(loop, 0), tags));
    struct air_builder inside = air_before(function, air_after_arguments(loop->body.first));
    struct air_value *carried = air_loop_carried(loop, index);
    struct air_value *tag = after_swaps(&inside, air_loop_index(loop), tags);
    AIR_EACH_NESTED(user, &loop->body)
        for (unsigned i = 0; i < user->operand_count; i++)
            if (air_operand(user, i) == carried)
                user->operands[i] = tag;
}

static bool rewrite_pairs(struct air_function *function, struct air_value *loop)
{
    bool changed = false;
    for (unsigned one = 0; one + 1 < loop->operand_count; one++)
        for (unsigned other = 0; other < one; other++)
            if (starts_as_tag(loop, one) && starts_as_tag(loop, other) &&
                succeeds(loop, one, other) && succeeds(loop, other, one)) {
                rewrite(function, loop, one, other);
                rewrite(function, loop, other, one);
                changed = true;
            }
    return changed;
}

bool expose_alternation(struct analysis *analysis)
{
    air_values loops = {0};
    AIR_EACH_NESTED(value, &analysis->loop->body)
        if (value->op == AIR_LOOP)
            VECTOR_PUSH(analysis->function, loops, value);
    bool changed = false;
    VECTOR_EACH(loop, loops)
        changed |= rewrite_pairs(analysis->function, *loop);
    if (changed)
        pass_simplify(analysis->function);
    return true;
}
