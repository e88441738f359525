/* Follows a carried value through the branches that it decides, as well as through its uses. */
#include "codegen/analysis/regions.h"
#include "codegen/analysis/web.h"

static bool has_effect(const struct air_value *value)
{
    return !air_has(value, AIR_PURE | AIR_READS) && value->op != AIR_LOOP &&
           value->op != AIR_FORGET && value->op != AIR_JUMP && value->op != AIR_BRANCH;
}

static void add_guarded(struct web *web, struct air_value *value, struct air_value *branch)
{
    VECTOR_PUSH(web->analysis->function, web->guarded, value);
    if (has_effect(value))
        web->escape = branch;
    AIR_EACH_BLOCK(block, &value->body)
        AIR_EACH_VALUE(inner, block)
            if (!air_has(inner, AIR_ENDS_BLOCK))
                add_guarded(web, inner, branch);
}

/* Adds the arguments of `block` that differ between the ways to it from the `guarded` blocks. */
static void add_chosen(struct web *web, const struct air_block *block, const bool *guarded)
{
    const struct air_block_facts *facts = &web->analysis->flow[block->id];
    if (guarded[facts->dominator->id])
        return;
    for (unsigned i = 0; i < air_argument_count(block); i++) {
        const struct air_value *seen = NULL;
        VECTOR_EACH(from, facts->predecessors) {
            if (!guarded[(*from)->id])
                continue;
            if (seen && seen != air_operand((*from)->last, i))
                web_add(web, air_argument(block, i));
            seen = air_operand((*from)->last, i);
        }
    }
}

/* Walks from a branch to where its paths meet again. */
static void follow_branch(struct web *web, struct air_value *branch)
{
    struct air_function *function = web->analysis->function;
    bool *guarded = air_allocate(function, function->block_count, sizeof(bool));
    unsigned open_edges = 2;
    for (struct air_block *block = branch->block->next; !web->escape; block = block->next) {
        unsigned arriving = 0;
        VECTOR_EACH(from, web->analysis->flow[block->id].predecessors)
            arriving += *from == branch->block || guarded[(*from)->id];
        if (arriving == 0)
            continue;
        add_chosen(web, block, guarded);
        if (arriving == open_edges)
            return;
        guarded[block->id] = true;
        open_edges += air_target_count(block) - arriving;
        AIR_EACH_VALUE(value, block)
            add_guarded(web, value, branch);
    }
}

struct web web_find_sway(struct analysis *analysis, unsigned carried_index)
{
    struct web web = web_start(analysis, carried_index);
    web.takes_companions = true;
    for (unsigned i = 0; i < web.members.count && !web.escape; i++) {
        const struct air_value *member = web.members.items[i];
        web_spread(&web, member);
        VECTOR_EACH(user, analysis->users[member->id])
            if ((*user)->op == AIR_BRANCH)
                follow_branch(&web, *user);
    }
    return web;
}
