/* An integer accumulator that is small lives in local memory, where atomics are far cheaper, and
   each group adds its own to the array at the end. Neighbouring threads use different replicas of
   a bin, which lie in different banks. */
#include "codegen/schedule/grid.h"
#include "codegen/schedule/loops.h"
#include "codegen/schedule/sharing.h"
#include "codegen/schedule/steps.h"

#include <sys/param.h>

struct bins {
    struct air_value *array, *local;
    struct air_value *start; /* the array's offset for the first bin */
    const char *name;
    unsigned bytes, count, replicas;
};

/* Opens a loop in which the group's threads take turns at `count` items, and returns the item. */
static struct air_value *open_turns(struct air_builder *builder, unsigned count)
{
    unsigned size = grid_group_size(builder->function);
    struct air_value *thread = grid_thread_number(builder);
    struct air_value *left = air_binary(
        builder, AIR_SUB, air_constant(builder->function, AIR_I32, count + size - 1), thread);
    struct air_value *loop =
        air_loop(builder, air_binary_constant(builder, AIR_UDIV, left, size), 0, NULL);
    struct air_builder inside = air_at_end(builder->function, loop->body.first);
    *builder = air_before(builder->function, air_add(&inside, AIR_NEXT, AIR_VOID, 0, NULL));
    struct air_value *item =
        air_binary(builder, AIR_ADD, thread,
                   air_binary_constant(builder, AIR_MUL, air_loop_index(loop), size));
    return air_resize(builder, AIR_I64, false, item);
}

static enum air_type type_of(const struct bins *bins)
{
    return bins->bytes == 4 ? AIR_I32 : AIR_I64;
}

static void clear(struct air_builder builder, const struct bins *bins)
{
    struct air_value *cell = open_turns(&builder, bins->count * bins->replicas);
    air_store(&builder, bins->bytes, bins->local,
              air_binary_constant(&builder, AIR_MUL, cell, bins->bytes),
              air_constant(builder.function, type_of(bins), 0));
}

static void redirect(struct air_function *function, const struct bins *bins,
                     struct air_value *store)
{
    struct air_builder builder = air_before(function, store);
    struct air_value *replica =
        air_binary_constant(&builder, AIR_AND, grid_thread_number(&builder), bins->replicas - 1);
    struct air_value *bin =
        air_resize(&builder, AIR_I32, false,
                   air_binary(&builder, AIR_SUB, air_operand(store, 1), bins->start));
    struct air_value *offset =
        air_binary(&builder, AIR_ADD, air_binary_constant(&builder, AIR_MUL, bin, bins->replicas),
                   air_binary_constant(&builder, AIR_MUL, replica, bins->bytes));
    store->operands[0] = bins->local;
    store->operands[1] = air_resize(&builder, AIR_I64, false, offset);
}

/* Each thread starts from another replica. A bin beyond the array is 0, and so is left alone. */
static void hand_in(struct air_builder builder, const struct bins *bins)
{
    struct air_value *bin = open_turns(&builder, bins->count);
    struct air_value *sum = air_constant(builder.function, type_of(bins), 0);
    for (unsigned i = 0; i < bins->replicas; i++) {
        struct air_value *replica = air_binary_constant(
            &builder, AIR_AND, air_binary_constant(&builder, AIR_ADD, bin, i), bins->replicas - 1);
        struct air_value *cell =
            air_binary(&builder, AIR_ADD,
                       air_binary_constant(&builder, AIR_MUL, bin, bins->replicas), replica);
        sum = air_binary(&builder, AIR_ADD, sum,
                         air_load(&builder, sum->type, bins->bytes, bins->local,
                                  air_binary_constant(&builder, AIR_MUL, cell, bins->bytes)));
    }
    struct air_value *offset = air_binary(&builder, AIR_ADD, bins->start,
                                          air_binary_constant(&builder, AIR_MUL, bin, bins->bytes));
    struct air_value *guard =
        loop_if(&builder, air_binary_constant(&builder, AIR_NE, sum, 0), 0, NULL);
    builder = air_at_end(builder.function, guard->body.first);
    struct air_value *store = air_store(&builder, bins->bytes, bins->array, offset, sum);
    store->flags = AIR_IS_ADDS;
    store->text = bins->name;
    air_add(&builder, AIR_NEXT, AIR_VOID, 0, NULL);
}

static struct bins make_bins(struct draft *draft, struct air_value *region)
{
    unsigned index = (unsigned)region->number, bytes = draft->plan->accumulators[index].bytes;
    unsigned span = sharing_bin_bytes(draft->variant, index);
    struct air_builder entry = air_before(draft->function, region);
    struct bins bins = {air_operand(region, 0), .name = region->text, bytes, span / bytes,
                        sharing_count_replicas(draft->variant, draft->limits)};
    bins.local = air_leaf(&entry, AIR_LOCAL, AIR_PTR, (uint64_t)span * bins.replicas);
    bins.start = draft_add_argument(
        draft, &entry, (struct kernel_argument){KERNEL_FIRST_BIN, AIR_I64, index}, "start");
    return bins;
}

void step_use_bins(struct draft *draft)
{
    struct air_function *function = draft->function;
    AIR_EACH_VALUE(region, function->body.first) {
        if (region->op != AIR_ACCUMULATOR)
            continue;
        struct bins bins = make_bins(draft, region);
        struct air_builder start = air_before(function, region),
                           end = air_before(function, function->body.last->last);
        clear(start, &bins);
        air_add(&start, AIR_BARRIER, AIR_VOID, 0, NULL);
        AIR_EACH_NESTED(store, &function->body)
            if (store->op == AIR_STORE && air_operand(store, 0) == region)
                redirect(function, &bins, store);
        air_add(&end, AIR_BARRIER, AIR_VOID, 0, NULL);
        hand_in(end, &bins);
        air_remove(region);
    }
}
