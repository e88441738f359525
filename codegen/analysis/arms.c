/* If every arm of an `if` or a `switch` writes an element, that is as sure as the test itself. Each
   of those stores then takes the context of the test, and its touch may be exact. */
#include "codegen/analysis/model.h"

static bool is_plain_store(const struct access *access)
{
    return access->value->op == AIR_STORE && !access->value->flags && !access->candidate &&
           !access->held && follows_indexes(access);
}

static bool write_alike(const struct access *one, const struct access *other)
{
    return is_plain_store(other) && one->pointer == other->pointer &&
           one->value->number == other->value->number && poly_equal(&one->offset, &other->offset);
}

/* By block id: whether every way from there through its body makes a store like this one. */
static const bool *find_covered(struct analysis *analysis, const struct array *array,
                                const struct access *store)
{
    struct air_function *function = analysis->function;
    bool *is_covered = air_allocate(function, function->block_count, sizeof(bool));
    VECTOR_EACH(other, array->accesses)
        is_covered[other->value->block->id] |= write_alike(store, other);
    for (struct air_block *block = store->value->block->body->last; block;
         block = block->previous) {
        bool on_all_ways = air_target_count(block) > 0;
        for (unsigned i = 0; i < air_target_count(block); i++)
            on_all_ways &= is_covered[block->last->targets[i]->id];
        is_covered[block->id] |= on_all_ways;
    }
    return is_covered;
}

static void widen_context(struct analysis *analysis, const struct array *array,
                          struct access *store)
{
    const bool *is_covered = find_covered(analysis, array, store);
    const struct air_block *block = store->value->block, *highest = block;
    for (; block->body == highest->body; block = analysis->flow[block->id].dominator)
        highest = is_covered[block->id] ? block : highest;
    store->context = context_of(analysis->model, highest);
}

bool join_arms(struct analysis *analysis)
{
    VECTOR_EACH(array, analysis->arrays)
        VECTOR_EACH(store, array->accesses)
            if (!array->work.is_work && is_plain_store(store) &&
                !(store->context->is_box && store->context->when.exact))
                widen_context(analysis, array, store);
    return true;
}
