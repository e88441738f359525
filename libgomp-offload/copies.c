/* Runs the kernel of codegen/schedule/merge.h around the loop's own. */
#include "libgomp-offload/copies.h"

#include "codegen/schedule/merge.h"
#include "codegen/schedule/sharing.h"
#include "libgomp-offload/program.h"
#include "libgomp-offload/residence/placement.h"

#include <sys/param.h>

static struct driver_argument scalar(uint64_t number)
{
    return (struct driver_argument){.scalar_bytes = sizeof number, .bits = number};
}

static const struct program *find_program(const struct copies *copies, unsigned index)
{
    struct kernel_shape shape;
    copies->launch->facts.merges = index + 1;
    const struct program *program = program_find(copies->launch, copies->device, &shape);
    copies->launch->facts.merges = 0;
    return program;
}

static bool submit(struct copies *copies, const struct program *program, uint64_t threads,
                   struct driver_argument *arguments)
{
    uint32_t group = program->variant.group[0];
    uint64_t groups = howmany(threads, group);
    uint64_t most = MAX(MIN(copies->device->description.limits.max_groups[0], INT32_MAX), 1);
    for (uint64_t first = 0; first < groups; first += most) {
        arguments[MERGE_FIRST_GROUP] = scalar(first);
        struct driver_launch launch = {
            .kernel = program->handle,
            .groups = {MIN(groups - first, most), 1, 1},
            .group = {group, 1, 1},
            .argument_count = MERGE_ARGUMENT_COUNT,
            .arguments = arguments,
            .account = profile_account(copies->launch->loop, copies->device->name),
            .continues = copies->launch->continues || copies->has_run};
        copies->has_run = true;
        if (!transfer_launch(copies->channel, &launch))
            return false;
    }
    return true;
}

static bool run_pass(struct copies *copies, unsigned index, uint64_t distance, bool fills)
{
    const struct program *program = find_program(copies, index);
    if (!program)
        return false;
    const struct accumulator *accumulator = &copies->launch->plan->accumulators[index];
    const struct plan_array *array = &copies->launch->plan->arrays[accumulator->array];
    uint64_t count = sharing_count_copies(copies->shape, index);
    uint64_t elements = (accumulator->end - accumulator->begin) / accumulator->bytes;
    struct driver_argument arguments[MERGE_ARGUMENT_COUNT] = {
        [MERGE_ARRAY] = mapping_argument(copies->mapping, array),
        [MERGE_COPIES] = {.buffer = copies->blocks[index].buffer},
        [MERGE_ELEMENTS] = scalar(elements),
        [MERGE_COUNT] = scalar(count),
        [MERGE_DISTANCE] = scalar(distance),
        [MERGE_FILLS] = scalar(fills)};
    arguments[MERGE_ARRAY].bits += accumulator->begin - array->address;
    return submit(copies, program, elements * howmany(count, distance * MERGE_FAN), arguments);
}

bool copies_open(struct copies *copies)
{
    const struct plan *plan = copies->launch->plan;
    for (unsigned i = 0; i < plan->accumulator_count; i++) {
        const struct accumulator *accumulator = &plan->accumulators[i];
        uint64_t bytes =
            sharing_count_copies(copies->shape, i) * accumulator_copy_bytes(accumulator);
        if (bytes == 0)
            continue;
        copies->blocks[i] = placement_take_block(copies->channel, copies->device,
                                                 accumulator->operation.name, bytes);
        if (!copies->blocks[i].buffer || !run_pass(copies, i, 1, true))
            return false;
    }
    return true;
}

static bool merge_accumulator(struct copies *copies, unsigned index)
{
    uint64_t count = sharing_count_copies(copies->shape, index);
    for (uint64_t distance = 1; distance == 1 || distance < count; distance *= MERGE_FAN)
        if (!run_pass(copies, index, distance, false))
            return false;
    return true;
}

bool copies_merge(struct copies *copies)
{
    for (unsigned i = 0; i < MOST_ACCUMULATORS; i++)
        if (copies->blocks[i].buffer && !merge_accumulator(copies, i))
            return false;
    return true;
}

void copies_close(struct copies *copies)
{
    for (unsigned i = 0; i < copies->launch->plan->accumulator_count; i++)
        pool_give_back(&copies->device->pool, copies->blocks[i]);
}

struct driver_argument copies_argument(const struct copies *copies,
                                       const struct kernel_argument *argument)
{
    const struct plan *plan = copies->launch->plan;
    const struct accumulator *accumulator = &plan->accumulators[argument->index];
    if (argument->kind == KERNEL_FIRST_BIN)
        return scalar(accumulator->begin - plan->arrays[accumulator->array].address);
    if (argument->kind == KERNEL_COPY_WIDTH)
        return scalar(accumulator->end - accumulator->begin);
    return (struct driver_argument){.buffer = copies->blocks[argument->index].buffer,
                                    .bits = plan->arrays[accumulator->array].address -
                                            accumulator->begin};
}
