/* Tidies control flow: settles constant branches, drops what cannot be reached, removes arguments
   that always get one value, and joins blocks that follow each other. */
#include "codegen/passes/passes.h"

#include "codegen/air/fold.h"
#include "codegen/passes/arguments.h"

static struct air_block *past_empty_blocks(struct air_block *block)
{
    while (block->first->op == AIR_JUMP && block->first->operand_count == 0)
        block = block->first->targets[0];
    return block;
}

static bool settle_branch(struct air_value *branch)
{
    struct air_value *test = air_operand(branch, 0), *negated = air_negated(test);
    struct air_block *if_true = past_empty_blocks(branch->targets[negated != NULL]);
    struct air_block *if_false = past_empty_blocks(branch->targets[negated == NULL]);
    bool changed = negated || if_true != branch->targets[0] || if_false != branch->targets[1];
    branch->operands[0] = negated ? negated : test;
    branch->targets[0] = if_true;
    branch->targets[1] = if_false;
    if (test->op != AIR_CONST && if_true != if_false)
        return changed;
    branch->op = AIR_JUMP;
    branch->operand_count = 0;
    branch->targets[0] = air_is_constant(test, 0) ? if_false : if_true;
    branch->targets[1] = NULL;
    return true;
}

/* The one value other than `self` that operand `index` has in all of `sources`, or null. */
static struct air_value *only_value(air_values sources, unsigned index, struct air_value *self,
                                    struct air_value *first)
{
    VECTOR_EACH(source, sources) {
        struct air_value *value = air_operand(*source, index);
        if (value != self && first && value != first)
            return NULL;
        first = value == self ? first : value;
    }
    return first;
}

static bool settle_carried(struct air_function *function, struct air_value *loop)
{
    bool changed = false, never_runs = air_is_constant(air_operand(loop, 0), 0);
    air_values endings = loop_endings(function, loop);
    for (unsigned i = loop->operand_count - 1; i-- > 0;) {
        struct air_value *initial = air_operand(loop, i + 1);
        if (never_runs || only_value(endings, i, air_loop_carried(loop, i), initial)) {
            remove_carried(function, loop, i, initial);
            changed = true;
        }
    }
    return changed;
}

static bool settle_arguments(air_values jumps, struct air_block *block)
{
    bool changed = false;
    for (unsigned i = air_argument_count(block); i-- > 0;) {
        struct air_value *only = only_value(jumps, i, NULL, NULL);
        if (only) {
            remove_argument(jumps, air_argument(block, i), only);
            changed = true;
        }
    }
    return changed;
}

static void absorb(struct air_block *block, struct air_block *follower)
{
    air_remove(block->last);
    AIR_EACH_VALUE(value, follower)
        air_place(value, block, NULL);
    air_block_remove(follower);
}

struct tidying {
    struct air_function *function;
    const struct air_block_facts *flow;
};

typedef bool body_step(struct tidying *tidying, struct air_body *body);

static bool remove_unreachable(struct tidying *tidying, struct air_body *body)
{
    bool changed = false;
    AIR_EACH_BLOCK(block, body)
        if (block != body->first && !tidying->flow[block->id].dominator) {
            air_block_remove(block);
            changed = true;
        }
    return changed;
}

static bool join_blocks(struct tidying *tidying, struct air_body *body)
{
    bool changed = false;
    AIR_EACH_BLOCK(block, body)
        if (block != body->first && block->first->op == AIR_ARG)
            changed |= settle_arguments(jumps_to(tidying->function, tidying->flow, block), block);
    for (struct air_block *block = body->first; block; block = block->next)
        while (block->last->op == AIR_JUMP &&
               tidying->flow[block->last->targets[0]->id].predecessors.count == 1) {
            absorb(block, block->last->targets[0]);
            changed = true;
        }
    return changed;
}

static bool run_on_bodies(struct air_function *function, body_step *step)
{
    struct air_function *scratch = air_function_new("");
    struct tidying tidying = {function, air_find_flow(function, scratch)};
    bool changed = step(&tidying, &function->body);
    for (struct air_value *value = air_first(&function->body); value;
         value = air_following(value, &function->body))
        if (value->op == AIR_LOOP)
            changed |= step(&tidying, &value->body);
    air_function_free(scratch);
    return changed;
}

bool pass_flow(struct air_function *function)
{
    bool changed = false;
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == AIR_BRANCH)
            changed |= settle_branch(value);
    changed |= run_on_bodies(function, remove_unreachable);
    changed |= run_on_bodies(function, join_blocks);
    for (struct air_value *value = air_first(&function->body); value;
         value = air_following(value, &function->body))
        if (value->op == AIR_LOOP)
            changed |= settle_carried(function, value);
    return changed;
}
