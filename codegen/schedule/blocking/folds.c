#include "codegen/schedule/blocking/folds.h"

#include <string.h>

enum { LONGEST_CHAIN = 16 };

/* Each is one more than its kind, so that 0 means none. */
static const uint8_t kinds[AIR_OP_COUNT] = {
    [AIR_ADD] = 1 + REDUCE_ADD,   [AIR_SUB] = 1 + REDUCE_ADD,   [AIR_FADD] = 1 + REDUCE_ADD,
    [AIR_FSUB] = 1 + REDUCE_ADD,  [AIR_MUL] = 1 + REDUCE_MUL,   [AIR_FMUL] = 1 + REDUCE_MUL,
    [AIR_AND] = 1 + REDUCE_AND,   [AIR_OR] = 1 + REDUCE_OR,     [AIR_XOR] = 1 + REDUCE_XOR,
    [AIR_SMIN] = 1 + REDUCE_SMIN, [AIR_SMAX] = 1 + REDUCE_SMAX, [AIR_UMIN] = 1 + REDUCE_UMIN,
    [AIR_UMAX] = 1 + REDUCE_UMAX, [AIR_FMIN] = 1 + REDUCE_FMIN, [AIR_FMAX] = 1 + REDUCE_FMAX,
};

struct chain {
    const struct air_value *total;
    const bool *uses_totals; /* by id */
    unsigned kind;           /* as in `kinds` */
};

bool loop_is_straight(const struct air_value *loop)
{
    return air_loop_is_counted(loop) && loop->body.first->last->op == AIR_NEXT;
}

static bool is_update(struct chain *chain, const struct air_value *value, unsigned depth)
{
    if (value == chain->total)
        return true;
    if (depth == LONGEST_CHAIN || (value->op != AIR_SELECT && !kinds[value->op]))
        return false;
    const bool *uses = chain->uses_totals;
    if (value->op == AIR_SELECT)
        return !uses[air_operand(value, 0)->id] &&
               is_update(chain, air_operand(value, 1), depth + 1) &&
               is_update(chain, air_operand(value, 2), depth + 1);
    if (chain->kind && chain->kind != kinds[value->op])
        return false;
    chain->kind = kinds[value->op];
    unsigned side = air_has(value, AIR_COMMUTES) && uses[air_operand(value, 1)->id];
    return !uses[air_operand(value, !side)->id] &&
           is_update(chain, air_operand(value, side), depth + 1);
}

/* Null if the loop stores, or has a loop in it. */
static const bool *find_uses(const struct air_function *function, const struct air_value *loop,
                             struct air_function *arena)
{
    bool *uses = air_allocate(arena, function->value_count, sizeof *uses);
    AIR_EACH_VALUE(value, loop->body.first) {
        if (!air_has(value, AIR_PURE | AIR_READS | AIR_ENDS_BLOCK) && value->op != AIR_SURVEYED)
            return NULL;
        uses[value->id] = value->op == AIR_ARG && value != air_loop_index(loop);
        for (unsigned i = 0; i < value->operand_count; i++)
            uses[value->id] |= uses[air_operand(value, i)->id];
    }
    return uses;
}

const struct reduction *folds_find(const struct air_function *function,
                                   const struct air_value *loop, struct air_function *arena)
{
    const bool *uses = loop_is_straight(loop) && !(loop->flags & AIR_IS_SEQ)
                           ? find_uses(function, loop, arena)
                           : NULL;
    if (!uses)
        return NULL;
    struct reduction *folds = air_allocate(arena, loop->operand_count, sizeof *folds);
    for (unsigned i = 0; i + 1 < loop->operand_count; i++) {
        struct chain chain = {air_loop_carried(loop, i), uses, 0};
        if (chain.total->type == AIR_I1 ||
            !is_update(&chain, air_operand(loop->body.first->last, i), 0) || !chain.kind)
            return NULL;
        folds[i] = (struct reduction){.kind = chain.kind - 1, .type = chain.total->type};
    }
    return folds;
}
