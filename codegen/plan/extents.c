/* Runs the nest on intervals. Those forget how values are related, as in `start[i + 1] - start[i]`,
   so the outer loop is taken in pieces, and an extent is too large by about one piece. */
#include "codegen/plan/extents.h"

#include "codegen/air/evaluate.h"
#include "codegen/plan/scan.h"

#include <sys/param.h>

enum {
    PIECES = 64,
    /* A load that ranges over its array more often than this is scattered, and tells nothing. */
    MOST_PASSES = 4,
};

static const struct bounds nothing = {INT64_MAX, INT64_MIN};

/* What is known of one value of the nest. */
struct fact {
    struct bounds bounds;
    bool is_subscript; /* it leads to an access of a wanted array */
    struct scan scan;  /* of a load, the latest */
    uint64_t scanned_bytes;
};

struct walk {
    const struct plan *plan;
    plan_reader *read;
    struct extent *extents;
    struct bounds *readable; /* by array: what may be scanned, since the loop leaves it alone */
    struct fact *facts;      /* by id */
    bool *is_reached;        /* by block id */
    struct bounds piece;
};

/* Null unless the access is to a wanted array. */
static struct extent *extent_of(const struct walk *walk, const struct air_value *value)
{
    const struct plan_array *array = air_is_access(value) ? plan_array_of(walk->plan, value) : NULL;
    struct extent *extent = array ? &walk->extents[array - walk->plan->arrays] : NULL;
    return extent && extent->is_wanted ? extent : NULL;
}

static void mark_subscript(struct walk *walk, const struct air_value *value);

static void mark_sources(struct walk *walk, const struct air_value *argument)
{
    const struct air_block *target = argument->block;
    if (argument == air_loop_index(target->body->loop))
        mark_subscript(walk, air_operand(target->body->loop, 0));
    AIR_EACH_BLOCK(block, target->body)
        if (block->last->op == AIR_JUMP && block->last->targets[0] == target)
            for (unsigned i = 0; i < block->last->operand_count; i++)
                if (air_argument(target, i) == argument)
                    mark_subscript(walk, air_operand(block->last, i));
}

static void mark_subscript(struct walk *walk, const struct air_value *value)
{
    if (!air_enclosing_loop(value) || walk->facts[value->id].is_subscript)
        return;
    walk->facts[value->id].is_subscript = true;
    if (value->op == AIR_ARG)
        mark_sources(walk, value);
    else if (value->op != AIR_RESULT)
        for (unsigned i = value->op == AIR_SELECT; i < value->operand_count; i++)
            mark_subscript(walk, air_operand(value, i));
}

static bool may_be_written(const struct plan *plan, struct bounds span)
{
    for (const struct plan_array *array = plan->arrays; array < plan->arrays + plan->array_count;
         array++)
        for (unsigned i = 0; i < array->touch_count; i++)
            if (array->touches[i].writes && (int64_t)array->touches[i].begin < span.most &&
                span.least < (int64_t)array->touches[i].end)
                return true;
    for (const struct plan_row *row = plan->rows; row < plan->rows + plan->row_count; row++)
        if (row->writes && (int64_t)row->begin < span.most && span.least < (int64_t)row->end)
            return true;
    return false;
}

static struct bounds find_readable(const struct plan *plan, const struct plan_array *array)
{
    struct bounds span = nothing;
    for (unsigned i = 0; i < array->touch_count; i++)
        span = bounds_join(span, (struct bounds){(int64_t)array->touches[i].begin,
                                                 (int64_t)array->touches[i].end});
    return array->has_rows || may_be_written(plan, span) ? nothing : span;
}

static struct bounds bounds_of(const struct walk *walk, const struct air_value *value)
{
    if (air_enclosing_loop(value))
        return walk->facts[value->id].bounds;
    return bounds_of_bits(value->type,
                          value->op == AIR_CONST ? value->number : walk->plan->values[value->id]);
}

static int64_t as_address(__int128 number)
{
    return (int64_t)MIN(MAX(number, 0), INT64_MAX);
}

static struct bounds find_addresses(const struct walk *walk, const struct air_value *access)
{
    __int128 address = plan_array_of(walk->plan, access)->address;
    struct bounds offset = bounds_of(walk, air_operand(access, 1));
    return (struct bounds){as_address(address + offset.least),
                           as_address(address + offset.most + access->number)};
}

static struct bounds load(struct walk *walk, const struct air_value *value)
{
    struct fact *fact = &walk->facts[value->id];
    struct bounds unknown = bounds_of_type(value->type);
    const struct plan_array *array = plan_array_of(walk->plan, value);
    if (!fact->is_subscript || !array || air_type_is_float(value->type) ||
        value->number < sizeof(int32_t))
        return unknown;
    struct bounds span = find_addresses(walk, value),
                  readable = walk->readable[array - walk->plan->arrays];
    span = (struct bounds){MAX(span.least, readable.least), MIN(span.most, readable.most)};
    if (span.least >= span.most)
        return unknown;
    if (fact->scan.begin != (uint64_t)span.least || fact->scan.end != (uint64_t)span.most) {
        if (fact->scanned_bytes / MOST_PASSES > (uint64_t)(readable.most - readable.least))
            return unknown;
        fact->scanned_bytes += (uint64_t)(span.most - span.least);
        fact->scan = (struct scan){0, value->number, (uint64_t)span.least, (uint64_t)span.most,
                                   .bytes = (unsigned)value->number};
        fact->scan.has_elements = plan_scan(&fact->scan, walk->read) && fact->scan.has_elements;
    }
    return fact->scan.has_elements ? (struct bounds){fact->scan.least, fact->scan.most} : unknown;
}

static struct bounds compute(struct walk *walk, const struct air_value *value)
{
    struct bounds operands[AIR_MOST_EVALUATED_OPERANDS];
    if (value->op == AIR_LOAD)
        return load(walk, value);
    if (value->op == AIR_AT && air_is_constant(air_operand(value, 0), 0))
        return bounds_of(walk, air_operand(value, 1));
    if (!air_has(value, AIR_PURE) || air_has(value, AIR_PINNED) || air_type_is_float(value->type))
        return bounds_of_type(value->type);
    for (unsigned i = 0; i < value->operand_count; i++)
        operands[i] = bounds_of(walk, air_operand(value, i));
    return bounds_evaluate(value, operands);
}

static void note_access(struct walk *walk, const struct air_value *access)
{
    struct extent *extent = extent_of(walk, access);
    struct bounds *span = access->op == AIR_STORE ? &extent->written : &extent->read;
    *span = bounds_join(*span, find_addresses(walk, access));
}

static void jump(struct walk *walk, const struct air_value *ending)
{
    const struct air_block *target = ending->targets[0];
    for (unsigned i = 0; i < ending->operand_count; i++) {
        struct bounds *argument = &walk->facts[air_argument(target, i)->id].bounds;
        *argument = bounds_join(walk->is_reached[target->id] ? *argument : nothing,
                                bounds_of(walk, air_operand(ending, i)));
    }
    walk->is_reached[target->id] = true;
}

static void branch(struct walk *walk, const struct air_value *ending)
{
    struct bounds condition = bounds_of(walk, air_operand(ending, 0));
    walk->is_reached[ending->targets[0]->id] |= condition.most != 0;
    walk->is_reached[ending->targets[1]->id] |= condition.least == 0;
}

static void walk_loop(struct walk *walk, const struct air_value *loop);

static void walk_block(struct walk *walk, const struct air_block *block)
{
    for (const struct air_value *value = air_after_arguments(block); value; value = value->next) {
        if (extent_of(walk, value))
            note_access(walk, value);
        if (value->op == AIR_LOOP)
            walk_loop(walk, value);
        else if (value->op == AIR_JUMP)
            jump(walk, value);
        else if (value->op == AIR_BRANCH)
            branch(walk, value);
        else if (value->type != AIR_VOID)
            walk->facts[value->id].bounds = compute(walk, value);
    }
}

/* There are none if least > most. */
static struct bounds find_indexes(const struct walk *walk, const struct air_value *loop)
{
    struct bounds count = bounds_of(walk, air_operand(loop, 0));
    if (!air_enclosing_loop(loop))
        return walk->piece;
    if (loop->flags & AIR_IS_LEVEL) {
        int64_t first = (int64_t)walk->plan->firsts[loop->number];
        int64_t end = first + (int64_t)walk->plan->counts[loop->number];
        return (struct bounds){first, (count.least < 0 ? end : MIN(end, count.most)) - 1};
    }
    return count.least < 0 ? bounds_of_type(air_loop_index(loop)->type)
                           : (struct bounds){0, count.most - 1};
}

static void walk_loop(struct walk *walk, const struct air_value *loop)
{
    struct bounds indexes = find_indexes(walk, loop);
    walk->facts[air_loop_index(loop)->id].bounds = indexes;
    for (unsigned i = 0; i + 1 < loop->operand_count; i++) {
        const struct air_value *carried = air_loop_carried(loop, i);
        walk->facts[carried->id].bounds = bounds_of_type(carried->type);
    }
    AIR_EACH_BLOCK(block, &loop->body)
        walk->is_reached[block->id] = block == loop->body.first && indexes.least <= indexes.most;
    AIR_EACH_BLOCK(block, &loop->body)
        if (walk->is_reached[block->id])
            walk_block(walk, block);
}

static void walk_pieces(struct walk *walk, const struct air_value *nest)
{
    int64_t first = (int64_t)walk->plan->firsts[0], count = (int64_t)walk->plan->counts[0];
    for (int64_t done = 0, length = howmany(count, PIECES); done < count; done += length) {
        walk->piece = (struct bounds){first + done, first + MIN(done + length, count) - 1};
        walk_loop(walk, nest);
    }
}

void extents_find(const struct plan *part, plan_reader *read, struct extent *extents)
{
    const struct air_function *function = part->function;
    struct air_function *arena = air_function_new("");
    struct walk walk = {part,
                        read,
                        extents,
                        air_allocate(arena, part->array_count, sizeof(struct bounds)),
                        air_allocate(arena, function->value_count, sizeof(struct fact)),
                        .is_reached = air_allocate(arena, function->block_count, sizeof(bool))};
    bool is_needed = false;
    for (unsigned i = 0; i < part->array_count; i++) {
        extents[i].read = extents[i].written = nothing;
        walk.readable[i] = find_readable(part, &part->arrays[i]);
        is_needed |= extents[i].is_wanted;
    }
    const struct air_value *nest = air_outer_loop(function);
    AIR_EACH_NESTED(value, &nest->body)
        if (extent_of(&walk, value))
            mark_subscript(&walk, air_operand(value, 1));
    if (is_needed)
        walk_pieces(&walk, nest);
    air_function_free(arena);
}
