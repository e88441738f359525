/* Applies the identities of air/fold.c, and replaces each value by an equal one that dominates it.
   Two loads are equal only if nothing writes between them in program order. */
#include "codegen/passes/passes.h"

#include "codegen/air/fold.h"
#include "codegen/air/graph.h"

/* Thousands of branches may each hold the same value. One that dominates is among the latest. */
enum { MOST_TRIES = 64 };

struct entry {
    struct air_value *value;
    unsigned epoch;
    struct entry *older;
};

struct numbering {
    struct air_function *function;
    const struct air_block_facts *flow;
    struct entry **buckets;
    unsigned bucket_count;
    unsigned epoch; /* counts the writes passed */
};

static unsigned hash(const struct air_value *value)
{
    unsigned sum = value->op * 31 + (unsigned)value->number;
    for (unsigned i = 0; i < value->operand_count; i++)
        sum += air_operand(value, i)->id * 2654435761U >> 7;
    return sum;
}

static bool same_operands(const struct air_value *one, const struct air_value *other)
{
    bool same = true;
    for (unsigned i = 0; i < one->operand_count; i++)
        same &= air_operand(one, i) == air_operand(other, i);
    return same || (air_has(one, AIR_COMMUTES) && air_operand(one, 0) == air_operand(other, 1) &&
                    air_operand(one, 1) == air_operand(other, 0));
}

static bool is_equal(const struct air_value *one, const struct air_value *other)
{
    return one->op == other->op && one->type == other->type && one->number == other->number &&
           (one->flags == other->flags || one->op == AIR_LOAD) && same_operands(one, other);
}

static struct air_value *find_or_add(struct numbering *numbering, struct air_value *value)
{
    unsigned epoch = value->op == AIR_LOAD ? numbering->epoch : 0;
    struct entry **bucket = &numbering->buckets[(hash(value) + epoch) % numbering->bucket_count];
    unsigned tries = 0;
    for (const struct entry *entry = *bucket; entry && tries++ < MOST_TRIES; entry = entry->older)
        if (entry->epoch == epoch && is_equal(entry->value, value) &&
            air_dominates(numbering->flow, entry->value->block, value->block))
            return entry->value;
    struct entry *entry = air_allocate(numbering->function, 1, sizeof *entry);
    *entry = (struct entry){value, epoch, *bucket};
    *bucket = entry;
    return NULL;
}

static bool changes_memory(const struct air_value *value)
{
    AIR_EACH_NESTED(inner, &value->body)
        if (inner->op != AIR_LOOP && changes_memory(inner))
            return true;
    return value->op == AIR_STORE || value->op == AIR_BARRIER || value->op == AIR_FORGET;
}

/* Brings the region itself into view. */
static bool fold_address(struct air_builder *builder, struct air_value *access)
{
    struct air_value *pointer = air_operand(access, 0);
    if (pointer->op != AIR_OFFSET)
        return false;
    access->operands[0] = air_operand(pointer, 0);
    access->operands[1] =
        air_binary(builder, AIR_ADD, air_operand(pointer, 1), air_operand(access, 1));
    return true;
}

static bool fold_value(struct numbering *numbering, struct air_value *value)
{
    struct air_builder builder = air_before(numbering->function, value);
    bool changed = false;
    if (air_is_access(value))
        changed = fold_address(&builder, value);
    numbering->epoch += changes_memory(value);
    if (!air_has(value, AIR_PURE | AIR_READS) || air_has(value, AIR_PINNED))
        return changed;
    struct air_value *simpler = air_has(value, AIR_PURE) ? air_fold(&builder, value) : NULL;
    if (!simpler)
        simpler = find_or_add(numbering, value);
    if (simpler && value->op == AIR_LOAD)
        simpler->flags |= value->flags & (AIR_IS_HELD | AIR_IS_FRAGILE | AIR_IS_OBJECT);
    if (simpler)
        air_replace(value, simpler);
    return changed || simpler;
}

bool pass_fold(struct air_function *function)
{
    struct air_function *scratch = air_function_new("");
    struct numbering numbering = {function, air_find_flow(function, scratch),
                                  .bucket_count = function->value_count + 1};
    numbering.buckets = air_allocate(scratch, numbering.bucket_count, sizeof(struct entry *));
    bool changed = false;
    AIR_EACH_NESTED(value, &function->body)
        changed |= fold_value(&numbering, value);
    air_function_free(scratch);
    return changed;
}
