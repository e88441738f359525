/* A device does not promise that one thread goes on while another spins, so no iteration may wait
   for another. An inner loop might if it has no count, and its end depends on an atomic that looks
   at the same place time after time. */
#include "codegen/air/atomic.h"
#include "codegen/analysis/regions.h"
#include "codegen/analysis/retries.h"
#include "codegen/passes/arguments.h"

/* The values of a loop that some others depend on. */
struct slice {
    const struct analysis *analysis;
    const struct air_value *loop;
    bool *holds; /* by id */
    air_values members;
};

static struct slice new_slice(const struct analysis *analysis, const struct air_value *loop)
{
    struct air_function *function = analysis->function;
    return (struct slice){analysis, loop,
                          .holds = air_allocate(function, function->value_count, sizeof(bool))};
}

static void include(struct slice *slice, struct air_value *value)
{
    if (!air_is_inside(value, slice->loop) || slice->holds[value->id])
        return;
    slice->holds[value->id] = true;
    VECTOR_PUSH(slice->analysis->function, slice->members, value);
}

static void include_inputs(struct slice *slice, const struct air_value *value)
{
    air_values sources = is_merge(value) ? sources_of(slice->analysis, value) : (air_values){0};
    VECTOR_EACH(source, sources)
        include(slice, *source);
    for (unsigned i = 0; !is_merge(value) && i < value->operand_count; i++)
        include(slice, air_operand(value, i));
}

/* The branches from which control can come to `block`, back as far as `first`. */
static void include_ways_to(struct slice *slice, const struct air_block *block,
                            const struct air_block *first)
{
    const struct air_block_facts *flow = slice->analysis->flow;
    bool *leads_there =
        air_allocate(slice->analysis->function, slice->analysis->function->block_count, 1);
    leads_there[block->id] = true;
    for (; block != first; block = block->previous)
        VECTOR_EACH(from, flow[block->id].predecessors) {
            leads_there[(*from)->id] |= leads_there[block->id];
            if (leads_there[block->id] && (*from)->last->op == AIR_BRANCH)
                include(slice, (*from)->last);
        }
}

/* What decides which of its `next`s, or of its `break`s, a loop takes. */
static void include_endings(struct slice *slice, const struct air_value *loop, enum air_op op)
{
    air_values endings = loop_endings(slice->analysis->function, loop);
    unsigned count = 0;
    VECTOR_EACH(ending, endings)
        count += (*ending)->op == op;
    VECTOR_EACH(ending, endings)
        if ((*ending)->op == op && (op == AIR_BREAK || count > 1))
            include_ways_to(slice, (*ending)->block, loop->body.first);
}

/* What decides which of its sources a value has. For a load, those are the loop's stores. */
static void include_choices(struct slice *slice, const struct air_value *value)
{
    if (value->op == AIR_RESULT) {
        include_endings(slice, air_operand(value, 0), AIR_BREAK);
        include_endings(slice, air_operand(value, 0), AIR_NEXT);
    } else if (value->op == AIR_ARG && value->block == value->block->body->first) {
        include_endings(slice, air_enclosing_loop(value), AIR_NEXT);
    } else if (value->op == AIR_ARG) {
        include_ways_to(slice, value->block, slice->analysis->flow[value->block->id].dominator);
    } else if (value->op == AIR_LOAD) {
        AIR_EACH_NESTED(store, &slice->loop->body)
            if (store->op == AIR_STORE && air_operand(store, 0) == air_operand(value, 0)) {
                include(slice, store);
                include_ways_to(slice, store->block, store->block->body->first);
            }
    }
}

static bool may_be(const struct analysis *analysis, const struct air_value *value,
                   const struct air_value *carried)
{
    if (value->op == AIR_SELECT)
        return may_be(analysis, air_operand(value, 1), carried) ||
               may_be(analysis, air_operand(value, 2), carried);
    if (value->op != AIR_ARG || value->block == value->block->body->first)
        return value == carried;
    air_values sources = sources_of(analysis, value);
    VECTOR_EACH(source, sources)
        if (may_be(analysis, *source, carried))
            return true;
    return false;
}

/* Whether an argument of the loop's body is another in each iteration. */
static bool moves_on(const struct analysis *analysis, const struct air_value *argument)
{
    unsigned index = argument_index(argument);
    AIR_EACH_BLOCK(block, argument->block->body)
        if (index > 0 && block->last->op == AIR_NEXT &&
            may_be(analysis, air_operand(block->last, index - 1), argument))
            return false;
    return true;
}

static bool stays_in_place(const struct analysis *analysis, const struct air_value *loop,
                           const struct air_value *atomic)
{
    struct slice address = new_slice(analysis, loop);
    include(&address, air_operand(atomic, 1));
    for (unsigned i = 0; i < address.members.count; i++) {
        const struct air_value *value = address.members.items[i];
        if (value->op != AIR_ARG || value->block != loop->body.first)
            include_inputs(&address, value);
        else if (moves_on(analysis, value))
            return false;
    }
    return true;
}

/* The atomic that `loop` may be waiting on, or null. */
static const struct air_value *awaited_by(const struct analysis *analysis,
                                          const struct air_value *loop)
{
    struct slice end = new_slice(analysis, loop);
    include_endings(&end, loop, AIR_BREAK);
    for (unsigned i = 0; i < end.members.count; i++) {
        const struct air_value *value = end.members.items[i];
        if (air_is_atomic(value) && stays_in_place(analysis, loop, value))
            return value;
        include_inputs(&end, value);
        include_choices(&end, value);
    }
    return NULL;
}

static bool could_wait(const struct air_value *loop)
{
    if (loop->op != AIR_LOOP || air_loop_is_counted(loop))
        return false;
    AIR_EACH_NESTED(value, &loop->body)
        if (air_is_atomic(value))
            return true;
    return false;
}

bool refuse_waits(struct analysis *analysis)
{
    analysis->flow = air_find_flow(analysis->function, analysis->function);
    AIR_EACH_NESTED(loop, &analysis->loop->body) {
        const struct air_value *atomic =
            could_wait(loop) && !retried_by(analysis, loop) ? awaited_by(analysis, loop) : NULL;
        if (atomic)
            return refuse(analysis, atomic->position,
                          "an iteration may wait here for another to change '%s', which could hang "
                          "a device; update the data atomically instead of locking it",
                          air_operand(atomic, 0)->text ? air_operand(atomic, 0)->text
                                                       : atomic->text);
    }
    return true;
}
