/* If all paths from a branch meet again after a little harmless work, does all of that work and
   selects the results. Clamps and running extremes then look the same however they were written. */
#include "codegen/passes/passes.h"

#include "codegen/air/build.h"
#include "codegen/air/graph.h"

#include <assert.h>

enum { MOST_COST = 16, MOST_COST_WITH_LOADS = 200, SLOW_COST = 9, MATH_COST = 40 };

struct edge {
    struct air_value *from; /* a jump or a branch */
    struct air_block *to;
    struct air_value *taken;
};

struct flattening {
    struct air_function *function;
    bool speculates_loads;
    unsigned *edge_counts; /* how many lead to each block */
    VECTOR(struct edge) edges;
};

static unsigned cost_of(const struct flattening *flattening, const struct air_value *value)
{
    if (value->op == AIR_ARG || value->op == AIR_JUMP || value->op == AIR_BRANCH)
        return value->op != AIR_JUMP;
    if (value->op == AIR_LOAD && flattening->speculates_loads)
        return air_operand(value, 0)->op == AIR_PRIVATE ? MOST_COST_WITH_LOADS + 1 : 1;
    if (!air_has(value, AIR_PURE) || air_has(value, AIR_PINNED) || may_trap(value))
        return MOST_COST_WITH_LOADS + 1;
    if (value->op == AIR_MATH || value->op == AIR_COMPLEX)
        return MATH_COST;
    return value->op == AIR_FDIV || value->op == AIR_SQRT ? SLOW_COST : 1;
}

static void add_edges(struct flattening *flattening, const struct air_block *block)
{
    for (unsigned i = 0; i < air_target_count(block); i++)
        VECTOR_PUSH(flattening->function, flattening->edges,
                    ((struct edge){block->last, block->last->targets[i], NULL}));
}

static unsigned edges_into(const struct flattening *flattening, const struct air_block *block)
{
    unsigned count = 0;
    VECTOR_EACH(edge, flattening->edges)
        count += edge->to == block;
    return count;
}

/* Where the paths from `start` meet, or null if that is too far. Collects the edges on the way. */
static struct air_block *find_meeting(struct flattening *flattening, const struct air_block *start)
{
    unsigned most = flattening->speculates_loads ? MOST_COST_WITH_LOADS : MOST_COST;
    unsigned cost = 0, followed = 0;
    flattening->edges.count = 0;
    add_edges(flattening, start);
    for (struct air_block *block = start->next; block; block = block->next) {
        unsigned arriving = edges_into(flattening, block);
        if (arriving == 0)
            continue;
        followed += arriving;
        if (followed == flattening->edges.count)
            return block;
        for (struct air_value *value = block->first; value && cost <= most; value = value->next)
            cost += cost_of(flattening, value);
        if (cost > most || arriving != flattening->edge_counts[block->id])
            return NULL;
        add_edges(flattening, block);
    }
    return NULL;
}

/* One edge needs no test. That is best one which several ways lead to, like the `else` of a && b.
 */
static const struct edge *default_edge(const struct flattening *flattening,
                                       const struct air_block *block)
{
    const struct edge *chosen = NULL;
    VECTOR_EACH(edge, flattening->edges)
        if (edge->to == block && (!chosen || edge->taken->op == AIR_OR))
            chosen = edge;
    assert(chosen);
    return chosen;
}

static struct air_value *select_argument(struct flattening *flattening, struct air_builder *builder,
                                         const struct air_block *block, unsigned index)
{
    const struct edge *fallback = default_edge(flattening, block);
    struct air_value *value = air_operand(fallback->from, index);
    VECTOR_EACH(edge, flattening->edges)
        if (edge->to == block && edge != fallback)
            value = air_select(builder, edge->taken, air_operand(edge->from, index), value);
    return value;
}

static void set_taken(struct flattening *flattening, struct air_builder *builder,
                      const struct air_value *ending, struct air_value *reached)
{
    bool is_first = true;
    VECTOR_EACH(edge, flattening->edges) {
        if (edge->from != ending)
            continue;
        edge->taken = reached;
        if (ending->op == AIR_BRANCH) {
            struct air_value *test = air_operand(ending, 0);
            edge->taken =
                air_binary(builder, AIR_AND, reached, is_first ? test : air_not(builder, test));
        }
        is_first = false;
    }
}

static void inline_block(struct flattening *flattening, struct air_builder *builder,
                         struct air_block *block)
{
    struct air_value *reached = air_constant(builder->function, AIR_I1, 0);
    VECTOR_EACH(edge, flattening->edges)
        if (edge->to == block)
            reached = air_binary(builder, AIR_OR, reached, edge->taken);
    unsigned index = 0;
    AIR_EACH_VALUE(value, block) {
        if (value->op == AIR_LOAD)
            value->flags |= AIR_IS_SPECULATIVE;
        if (value->op == AIR_ARG)
            air_replace(value, select_argument(flattening, builder, block, index++));
        else if (air_has(value, AIR_ENDS_BLOCK))
            set_taken(flattening, builder, value, reached);
        else
            air_place(value, builder->block, builder->before);
    }
    air_block_remove(block);
}

static void flatten(struct flattening *flattening, struct air_block *start,
                    struct air_block *meeting)
{
    struct air_function *function = flattening->function;
    struct air_value *branch = start->last;
    struct air_builder builder = air_before(function, branch);
    set_taken(flattening, &builder, branch, air_constant(function, AIR_I1, 1));
    for (struct air_block *block = start->next, *after; block != meeting; block = after) {
        after = block->next;
        if (edges_into(flattening, block))
            inline_block(flattening, &builder, block);
    }
    air_values arguments = {0};
    for (unsigned i = 0; i < air_argument_count(meeting); i++)
        VECTOR_PUSH(function, arguments, select_argument(flattening, &builder, meeting, i));
    air_jump(&builder, meeting, arguments.count, arguments.items);
    air_remove(branch);
    flattening->edge_counts[meeting->id] -= edges_into(flattening, meeting) - 1;
}

/* Backward, so that inner branches go first. */
static bool flatten_body(struct flattening *flattening, const struct air_body *body)
{
    bool changed = false;
    AIR_EACH_BLOCK(block, body)
        for (unsigned i = 0; i < air_target_count(block); i++)
            flattening->edge_counts[block->last->targets[i]->id]++;
    for (struct air_block *block = body->last; block; block = block->previous) {
        AIR_EACH_VALUE(value, block)
            changed |= flatten_body(flattening, &value->body);
        struct air_block *meeting =
            block->last->op == AIR_BRANCH ? find_meeting(flattening, block) : NULL;
        if (meeting)
            flatten(flattening, block, meeting);
        changed |= meeting != NULL;
    }
    return changed;
}

static bool flatten_function(struct air_function *function, bool speculates_loads)
{
    struct flattening flattening = {
        function, speculates_loads,
        .edge_counts = air_allocate(function, function->block_count, sizeof(unsigned))};
    return flatten_body(&flattening, &function->body);
}

bool pass_flatten(struct air_function *function)
{
    return flatten_function(function, false);
}

bool pass_speculate(struct air_function *function)
{
    return flatten_function(function, true);
}
