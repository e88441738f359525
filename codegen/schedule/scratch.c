/* Moves private regions to scratch memory, of which each thread of the grid has one slice: those
   that the launch sizes, and the others if they are too large for a thread's own memory. */
#include "codegen/schedule/grid.h"
#include "codegen/schedule/nest.h"
#include "codegen/schedule/regions.h"
#include "codegen/schedule/steps.h"

struct slice {
    struct air_builder entry;
    struct air_value *bytes;
    struct air_value **starts; /* of the regions in it, by id */
};

static struct air_value *thread_in_grid(struct air_builder *entry)
{
    struct air_value *first = air_binary_constant(entry, AIR_MUL, grid_group_number(entry),
                                                  grid_group_size(entry->function));
    return air_binary(entry, AIR_ADD, first,
                      air_resize(entry, AIR_I64, false, grid_thread_number(entry)));
}

static void append(struct slice *slice, struct air_value *region, struct air_value *bytes)
{
    slice->starts[region->id] = slice->bytes;
    slice->bytes = air_binary(&slice->entry, AIR_ADD, slice->bytes, bytes);
}

/* Follows the params, among which are the sizes. */
static struct air_value *entry_point(const struct air_function *function)
{
    struct air_value *point = function->body.first->first;
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == AIR_PRIVATE || value->op == AIR_RESERVE)
            point = value->next;
    return point;
}

/* Takes the regions out of the function. The slice is no longer than nest_scratch_bytes. */
static void lay_out(struct slice *slice, bool takes_all)
{
    struct air_function *function = slice->entry.function;
    AIR_EACH_VALUE(reserve, function->body.first)
        if (reserve->op == AIR_RESERVE) {
            append(slice, air_operand(reserve, 0), air_operand(reserve, 1));
            air_remove(air_operand(reserve, 0));
            air_remove(reserve);
        }
    AIR_EACH_VALUE(region, function->body.first)
        if (region->op == AIR_PRIVATE && takes_all) {
            append(slice, region, air_constant(function, AIR_I64, nest_region_bytes(region)));
            air_remove(region);
        }
}

void step_use_scratch(struct draft *draft)
{
    struct air_function *function = draft->function;
    if (!nest_needs_scratch(draft->plan->function) || variant_has_teams(draft->variant))
        return;
    unsigned value_count = function->value_count;
    struct slice slice = {air_before(function, entry_point(function)),
                          air_constant(function, AIR_I64, 0),
                          air_allocate(function, value_count, sizeof(struct air_value *))};
    lay_out(&slice, !nest_privates_fit(draft->plan->function));
    draft->kernel->has_scratch = true;
    struct air_value *scratch = draft_add_argument(
        draft, &slice.entry, (struct kernel_argument){KERNEL_SCRATCH, AIR_PTR, 0}, "scratch");
    struct air_value *own =
        air_binary(&slice.entry, AIR_MUL, thread_in_grid(&slice.entry), slice.bytes);
    for (unsigned id = 0; id < value_count; id++)
        if (slice.starts[id])
            slice.starts[id] = air_binary(&slice.entry, AIR_ADD, own, slice.starts[id]);
    regions_merge(function, scratch, slice.starts);
}
