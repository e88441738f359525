/* Moves private regions that are too large for a thread's own memory to scratch memory, of which
   each thread of the grid has one slice. */
#include "codegen/schedule/grid.h"
#include "codegen/schedule/nest.h"
#include "codegen/schedule/regions.h"
#include "codegen/schedule/steps.h"

static struct air_value *find_slice(struct air_builder *entry, uint64_t slice_bytes)
{
    const unsigned *group = entry->function->group;
    struct air_value *first = air_binary_constant(entry, AIR_MUL, grid_group_number(entry),
                                                  (int64_t)group[0] * group[1] * group[2]);
    struct air_value *thread = air_resize(entry, AIR_I64, false, grid_thread_number(entry));
    return air_binary_constant(entry, AIR_MUL, air_binary(entry, AIR_ADD, first, thread),
                               (int64_t)slice_bytes);
}

/* Takes out the private regions. Returns where each starts in scratch memory, by id. */
static struct air_value **lay_out(struct air_builder *entry, struct air_value *slice)
{
    struct air_function *function = entry->function;
    struct air_value **starts =
        air_allocate(function, function->value_count, sizeof(struct air_value *));
    uint64_t used = 0;
    AIR_EACH_VALUE(region, function->body.first) {
        if (region->op != AIR_PRIVATE)
            continue;
        starts[region->id] = air_binary_constant(entry, AIR_ADD, slice, (int64_t)used);
        used += nest_region_bytes(region);
        if (entry->before == region)
            entry->before = region->next;
        air_remove(region);
    }
    return starts;
}

void step_use_scratch(struct draft *draft)
{
    struct air_function *function = draft->function;
    uint64_t slice_bytes = nest_private_bytes(function);
    if (!nest_needs_scratch(draft->plan->function) || slice_bytes == 0)
        return;
    draft->kernel->scratch_bytes = slice_bytes;
    struct air_builder entry = air_before(function, function->body.first->first);
    struct air_value *scratch = draft_add_argument(
        draft, &entry, (struct kernel_argument){KERNEL_SCRATCH, AIR_PTR, 0}, "scratch");
    regions_merge(function, scratch, lay_out(&entry, find_slice(&entry, slice_bytes)));
}
