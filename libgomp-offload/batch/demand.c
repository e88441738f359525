/* Adds up what placement and offload will take, without asking the device. */
#include "libgomp-offload/batch/demand.h"

#include "codegen/schedule/nest.h"
#include "codegen/schedule/sharing.h"
#include "libgomp-offload/footprint.h"

#include <stdlib.h>
#include <sys/param.h>

/* At most this much goes to aligning a range, and to the small tables of a kernel. */
enum { PADDING_BYTES = 260, TABLE_BYTES = 256 };

static uint64_t sum(uint64_t one, uint64_t other)
{
    return one + MIN(other, UINT64_MAX - one);
}

static uint64_t count_touched(const struct plan_array *array, bool writes)
{
    uint64_t begin = UINT64_MAX, end = 0;
    for (unsigned i = 0; i < array->touch_count && !array->has_rows; i++)
        if (array->touches[i].writes == writes) {
            begin = MIN(begin, array->touches[i].begin);
            end = MAX(end, array->touches[i].end);
        }
    return end - MIN(begin, end);
}

struct demand demand_of_arrays(const struct plan *plan)
{
    struct demand demand = {.largest_name = ""};
    struct box_list spans = footprint_list_spans(plan);
    for (const struct box *span = spans.items; span < spans.items + spans.count; span++) {
        demand.array_bytes += span->width;
        demand.bytes += span->width + PADDING_BYTES;
        if (span->width + PADDING_BYTES > demand.largest_block) {
            demand.largest_block = span->width + PADDING_BYTES;
            demand.largest_name = span->name;
        }
    }
    free(spans.items);
    for (const struct plan_array *array = plan->arrays; array < plan->arrays + plan->array_count;
         array++) {
        demand.read_bytes += count_touched(array, false);
        demand.written_bytes += count_touched(array, true);
        /* With rows, all arrays share one buffer. */
        if (array->has_rows)
            demand.largest_block = demand.bytes;
    }
    return demand;
}

static void add_scratch(struct demand *demand, const struct plan *plan,
                        const struct kernel_shape *shape)
{
    const uint32_t *group = shape->variant.group;
    uint64_t group_bytes = nest_scratch_bytes(plan) * group[0] * group[1] * group[2];
    demand->spare_bytes = group_bytes * (schedule_count_groups(shape) - 1);
    demand->bytes = sum(demand->bytes, sum(group_bytes, demand->spare_bytes));
    if (group_bytes > demand->largest_block)
        demand->largest_name = nest_largest_private(plan);
}

struct demand demand_find(const struct plan *plan, const struct launch_facts *facts,
                          const struct device_limits *limits)
{
    struct demand demand = demand_of_arrays(plan);
    struct kernel_shape shape = schedule_shape(plan, facts, limits);
    demand.bytes += TABLE_BYTES +
                    schedule_count_groups(&shape) * plan->reduction_count * sizeof(struct partial);
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        demand.bytes +=
            sharing_count_copies(&shape, i) * accumulator_copy_bytes(&plan->accumulators[i]);
    add_scratch(&demand, plan, &shape);
    return demand;
}
