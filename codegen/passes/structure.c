/* Finds the loops. Each strongly connected set of blocks becomes the body of a `loop`, and the
   same is then done inside it. Where a cycle has several ways in or out, a private variable says
   which one is meant and a chain of branches follows it. So any control flow is accepted, and
   nothing is guessed. */
#include "codegen/passes/passes.h"

#include "codegen/air/build.h"
#include "codegen/air/vector.h"

#include <assert.h>

/* Tarjan's search for strongly connected components. */
struct search {
    struct air_function *scratch;
    struct visit {
        unsigned order, lowest;
        bool on_stack;
    } * visits;
    unsigned visited;
    air_blocks stack;
    VECTOR(air_blocks) components; /* each after those that it leads to, its first block first */
};

static void take_component(struct search *search, const struct air_block *root)
{
    unsigned start = search->stack.count - 1;
    while (search->stack.items[start] != root)
        start--;
    air_blocks component = {0};
    for (unsigned i = start; i < search->stack.count; i++) {
        VECTOR_PUSH(search->scratch, component, search->stack.items[i]);
        search->visits[search->stack.items[i]->id].on_stack = false;
    }
    search->stack.count = start;
    VECTOR_PUSH(search->scratch, search->components, component);
}

static void visit(struct search *search, struct air_block *block)
{
    struct visit *own = &search->visits[block->id];
    search->visited++;
    *own = (struct visit){search->visited, search->visited, true};
    search->stack.items[search->stack.count++] = block;
    for (unsigned i = air_target_count(block); i-- > 0;) {
        struct air_block *target = block->last->targets[i];
        struct visit *other = &search->visits[target->id];
        if (!other->order)
            visit(search, target);
        if (other->on_stack && other->lowest < own->lowest)
            own->lowest = other->lowest;
    }
    if (own->lowest == own->order)
        take_component(search, block);
}

static struct search find_components(const struct air_function *function,
                                     const struct air_body *body, struct air_function *scratch)
{
    struct search search = {.scratch = scratch};
    search.visits = air_allocate(scratch, function->block_count, sizeof *search.visits);
    search.stack.items = air_allocate(scratch, function->block_count, sizeof(struct air_block *));
    visit(&search, body->first);
    AIR_EACH_BLOCK(block, body)
        if (!search.visits[block->id].order)
            air_block_remove(block);
    return search;
}

/* The ways into or out of a cycle. */
struct junction {
    struct air_function *function;
    struct air_value *choice;
    air_blocks ways;
};

static unsigned way_to(struct junction *junction, struct air_block *target)
{
    for (unsigned i = 0; i < junction->ways.count; i++)
        if (junction->ways.items[i] == target)
            return i;
    return VECTOR_PUSH(junction->function, junction->ways, target);
}

static struct junction new_junction(struct air_function *function)
{
    struct air_builder entry = air_before(function, function->body.first->first);
    return (struct junction){function, air_leaf(&entry, AIR_PRIVATE, AIR_PTR, 4), {0}};
}

static void choose(struct air_builder *builder, const struct junction *junction, unsigned way)
{
    air_store(builder, 4, junction->choice, air_constant(builder->function, AIR_I64, 0),
              air_constant(builder->function, AIR_I32, way));
}

/* Ends the builder's block by going the way that was chosen. */
static void follow_choice(struct air_builder builder, const struct junction *junction)
{
    struct air_function *function = builder.function;
    assert(junction->ways.items);
    for (unsigned way = junction->ways.count - 1; way > 0; way--) {
        struct air_value *choice =
            air_load(&builder, AIR_I32, 4, junction->choice, air_constant(function, AIR_I64, 0));
        struct air_block *rest = air_block_new(function, builder.block->body, builder.block);
        air_branch(&builder, air_binary_constant(&builder, AIR_EQ, choice, way),
                   junction->ways.items[way], rest);
        builder.block = rest;
    }
    air_jump(&builder, junction->ways.items[0], 0, NULL);
}

struct cycle {
    struct air_function *function;
    struct air_body *outside;
    struct air_block *holder; /* stands for the cycle among the blocks outside */
    struct air_value *loop;
    struct air_block *latch;
    struct junction entries, exits;
};

/* Sends an edge to `destination` by way of a block that records where it was going. */
static void divert(struct cycle *cycle, struct air_block *from, unsigned edge,
                   struct air_block *destination)
{
    struct air_block **target = &from->last->targets[edge];
    if (cycle->entries.ways.count == 1) {
        *target = destination;
        return;
    }
    struct air_builder builder =
        air_at_end(cycle->function, air_block_new(cycle->function, from->body, from));
    choose(&builder, &cycle->entries, way_to(&cycle->entries, *target));
    air_jump(&builder, destination, 0, NULL);
    *target = builder.block;
}

static void take_mark(struct air_value *loop, const struct air_block *from)
{
    const struct air_value *mark = from->last->previous;
    if (from->last->op == AIR_JUMP && mark && mark->op == AIR_MARK) {
        loop->flags = mark->flags;
        loop->number = mark->number;
        loop->text = mark->text;
        loop->position = mark->position;
    }
}

static bool enters(const struct cycle *cycle, const struct air_block *from, unsigned edge)
{
    return from->last->targets[edge]->body == &cycle->loop->body;
}

static void redirect_entries(struct cycle *cycle)
{
    AIR_EACH_BLOCK(block, cycle->outside)
        for (unsigned i = 0; i < air_target_count(block); i++)
            if (enters(cycle, block, i))
                way_to(&cycle->entries, block->last->targets[i]);
    AIR_EACH_BLOCK(block, cycle->outside)
        for (unsigned i = 0; i < air_target_count(block); i++)
            if (enters(cycle, block, i)) {
                take_mark(cycle->loop, block);
                divert(cycle, block, i, cycle->holder);
            }
}

/* The first way out is the default, so that the loop's own test leaves with nothing changed. */
static void redirect_exit(struct cycle *cycle, struct air_block *from, unsigned edge)
{
    struct air_builder builder =
        air_at_end(cycle->function, air_block_new(cycle->function, from->body, from));
    builder.position = from->last->position;
    unsigned way = way_to(&cycle->exits, from->last->targets[edge]);
    if (way > 0)
        choose(&builder, &cycle->exits, way);
    air_add(&builder, AIR_BREAK, AIR_VOID, 0, NULL);
    from->last->targets[edge] = builder.block;
}

static bool is_entry(const struct cycle *cycle, const struct air_block *block)
{
    VECTOR_EACH(entry, cycle->entries.ways)
        if (*entry == block)
            return true;
    return false;
}

static void redirect_inside(struct cycle *cycle, struct air_block *block)
{
    for (unsigned i = 0; i < air_target_count(block); i++) {
        if (!enters(cycle, block, i))
            redirect_exit(cycle, block, i);
        else if (is_entry(cycle, block->last->targets[i]))
            divert(cycle, block, i, cycle->latch);
    }
}

static struct air_value *make_loop(struct air_function *function, air_blocks members)
{
    struct air_body *outside = members.items[0]->body;
    struct cycle cycle = {function, outside, air_block_new(function, outside, NULL),
                          .entries = new_junction(function), .exits = new_junction(function)};
    struct air_builder builder = air_at_end(function, cycle.holder);
    builder.position = members.items[0]->last->position;
    choose(&builder, &cycle.exits, 0);
    cycle.loop = air_loop(&builder, air_constant(function, AIR_I64, UINT64_MAX), 0, NULL);
    VECTOR_EACH(member, members)
        air_block_move(*member, &cycle.loop->body, NULL);
    cycle.latch = air_block_new(function, &cycle.loop->body, NULL);
    struct air_builder latch = air_at_end(function, cycle.latch);
    air_add(&latch, AIR_NEXT, AIR_VOID, 0, NULL);

    redirect_entries(&cycle);
    VECTOR_EACH(member, members)
        redirect_inside(&cycle, *member);
    follow_choice(air_at_end(function, cycle.loop->body.first), &cycle.entries);
    if (cycle.exits.ways.count)
        follow_choice(builder, &cycle.exits);
    else
        air_add(&builder, AIR_RETURN, AIR_VOID, 0, NULL);
    return cycle.loop;
}

static bool is_cycle(air_blocks component)
{
    const struct air_block *block = component.items[0];
    for (unsigned i = 0; i < air_target_count(block); i++)
        if (block->last->targets[i] == block)
            return true;
    return component.count > 1;
}

static bool structure_body(struct air_function *function, struct air_body *body)
{
    bool changed = false;
    struct air_function *scratch = air_function_new("");
    struct search search = find_components(function, body, scratch);
    VECTOR_EACH(component, search.components)
        if (is_cycle(*component)) {
            structure_body(function, &make_loop(function, *component)->body);
            changed = true;
        }
    if (changed)
        search = find_components(function, body, scratch);
    for (unsigned i = search.components.count; i-- > 0;)
        air_block_move(search.components.items[i].items[0], body, NULL);
    air_function_free(scratch);
    return changed;
}

/* Puts each mark directly before the block that it leads to. */
static void skip_empty_blocks(struct air_function *function, struct air_value *jump)
{
    for (unsigned steps = 0; steps < function->block_count; steps++) {
        const struct air_value *first = jump->targets[0]->first;
        if (first->op != AIR_JUMP)
            return;
        jump->targets[0] = first->targets[0];
    }
}

bool pass_structure(struct air_function *function)
{
    AIR_EACH_BLOCK(block, &function->body)
        if (block->last->op == AIR_JUMP && block->last->operand_count == 0)
            skip_empty_blocks(function, block->last);
    bool changed = structure_body(function, &function->body);
    AIR_EACH_NESTED(value, &function->body)
        if (value->op == AIR_MARK)
            air_remove(value);
    return changed;
}
