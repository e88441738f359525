/* Blocks come before their successors, so one walk in program order finds the dominators. */
#include "codegen/air/graph.h"

struct flow_walk {
    struct air_function *arena;
    struct air_block_facts *flow;
    const struct air_block *entry;
    unsigned order;
};

/* The nearest dominator of `below`, or itself, that comes no later than `limit`. */
static const struct air_block *climb(const struct air_block_facts *flow,
                                     const struct air_block *below, const struct air_block *limit)
{
    while (below && flow[below->id].order > flow[limit->id].order) {
        const struct air_block *leap = flow[below->id].leap;
        bool can_leap = leap != below && flow[leap->id].order >= flow[limit->id].order;
        below = can_leap ? leap : flow[below->id].dominator;
    }
    return below;
}

static struct air_block *common_dominator(const struct air_block_facts *flow,
                                          const struct air_block *one,
                                          const struct air_block *other)
{
    while (one != other) {
        if (flow[one->id].order > flow[other->id].order)
            one = climb(flow, one, other);
        else
            other = climb(flow, other, one);
    }
    return (struct air_block *)one;
}

static void add_edge(struct flow_walk *walk, struct air_block *from, const struct air_block *to)
{
    struct air_block_facts *facts = &walk->flow[to->id];
    VECTOR_PUSH(walk->arena, facts->predecessors, from);
    bool is_reached = from == walk->entry || walk->flow[from->id].dominator;
    bool goes_back = facts->order != 0;
    if (is_reached && !goes_back)
        facts->dominator =
            facts->dominator ? common_dominator(walk->flow, facts->dominator, from) : from;
}

/* Two leaps of equal length join into one. */
static void set_leap(struct air_block_facts *flow, const struct air_block *block)
{
    struct air_block_facts *own = &flow[block->id];
    own->leap = own->dominator ? own->dominator : block;
    if (!own->dominator)
        return;
    const struct air_block_facts *above = &flow[own->dominator->id], *far = &flow[above->leap->id];
    own->depth = above->depth + 1;
    if (above->depth - far->depth == far->depth - flow[far->leap->id].depth)
        own->leap = far->leap;
}

static void walk_body(struct flow_walk *walk, const struct air_body *body)
{
    AIR_EACH_BLOCK(block, body) {
        walk->flow[block->id].order = ++walk->order;
        set_leap(walk->flow, block);
        bool is_reached = block == walk->entry || walk->flow[block->id].dominator;
        AIR_EACH_VALUE(value, block)
            if (value->body.first) {
                walk->flow[value->body.first->id].dominator = is_reached ? block : NULL;
                walk_body(walk, &value->body);
            }
        for (unsigned i = 0; i < air_target_count(block); i++)
            add_edge(walk, block, block->last->targets[i]);
    }
}

struct air_block_facts *air_find_flow(const struct air_function *function,
                                      struct air_function *arena)
{
    struct flow_walk walk = {arena, air_allocate(arena, function->block_count, sizeof *walk.flow),
                             function->body.first, 0};
    walk_body(&walk, &function->body);
    return walk.flow;
}

bool air_dominates(const struct air_block_facts *flow, const struct air_block *above,
                   const struct air_block *below)
{
    return climb(flow, below, above) == above;
}

const struct air_value *air_guard_of(const struct air_block_facts *flow,
                                     const struct air_block *block)
{
    const air_blocks *before = &flow[block->id].predecessors;
    const struct air_value *ending = before->count == 1 ? before->items[0]->last : NULL;
    return ending && ending->op == AIR_BRANCH ? ending : NULL;
}

air_values *air_find_users(struct air_function *function)
{
    air_values *users = air_allocate(function, function->value_count, sizeof *users);
    AIR_EACH_NESTED(value, &function->body)
        for (unsigned i = 0; i < value->operand_count; i++)
            VECTOR_PUSH(function, users[air_operand(value, i)->id], value);
    return users;
}
