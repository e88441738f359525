/* Upload, launch, merge reductions, download. The program's memory and slots change only in the
   last step, so until then any failure leaves the loop free to run on the host. */
#include "libgomp-offload/offload.h"

#include "codegen/schedule/nest.h"
#include "libgomp-offload/copies.h"
#include "libgomp-offload/independence.h"
#include "libgomp-offload/mapping.h"
#include "libgomp-offload/program.h"
#include "libgomp-offload/rows.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct offload {
    struct launch *launch;
    struct device *device;
    const struct program *program;
    struct kernel_shape shape;
    struct channel channel;
    struct mapping mapping;
    struct copies copies;
    struct pool_block partials_block, table_block, rows_block, scratch_block, failure_block;
    uint32_t has_failed;      /* an assertion */
    struct partial *partials; /* the host's copy */
    uint64_t *table;          /* likewise */
    struct row_entry *rows;   /* likewise */
    uint64_t *slots;          /* the launch's, with the reductions' results */
};

static uint64_t count_groups(const struct offload *offload)
{
    const uint64_t *groups = offload->shape.groups;
    return groups[0] * groups[1] * groups[2];
}

static uint64_t count_partials(const struct offload *offload)
{
    return count_groups(offload) * offload->launch->plan->reduction_count;
}

static bool take_partials(struct offload *offload)
{
    uint64_t bytes = count_partials(offload) * sizeof(struct partial);
    if (bytes == 0)
        return true;
    offload->partials_block =
        mapping_take_block(&offload->mapping, offload->launch->plan->reductions[0].name, bytes);
    return offload->partials_block.buffer != NULL;
}

/* Returns false if it is down to one group. */
static bool halve_grid(uint64_t groups[3])
{
    unsigned longest = 0;
    for (unsigned axis = 1; axis < 3; axis++)
        longest = groups[axis] > groups[longest] ? axis : longest;
    if (groups[longest] == 1)
        return false;
    groups[longest] /= 2;
    return true;
}

/* The arrays and other programs may have left less memory than the grid was chosen for. */
static bool take_scratch(struct offload *offload)
{
    const uint32_t *group = offload->shape.variant.group;
    uint64_t group_bytes =
        nest_scratch_bytes(offload->launch->plan) * group[0] * group[1] * group[2];
    if (!offload->program->kernel->has_scratch)
        return true;
    do {
        const char *error;
        offload->scratch_block =
            pool_take(&offload->device->pool, group_bytes * count_groups(offload), &error);
    } while (!offload->scratch_block.buffer && halve_grid(offload->shape.groups));
    return offload->scratch_block.buffer ||
           setback_note(offload->channel.setback, "make it smaller, or ask for fewer 'threads'",
                        "the device has no room for each thread's own '%s'",
                        nest_largest_private(offload->launch->plan));
}

static bool timed_transfer(struct offload *offload, bool (*transfer)(struct mapping *mapping))
{
    uint64_t began = now_ns();
    bool succeeded = transfer(&offload->mapping);
    offload->launch->costs.transfer_ns += now_ns() - began;
    return succeeded;
}

static struct driver_argument make_argument(const struct offload *offload,
                                            const struct kernel_argument *argument)
{
    const struct plan *plan = offload->launch->plan;
    switch (argument->kind) {
    case KERNEL_ARRAY:
        return mapping_argument(&offload->mapping, &plan->arrays[argument->index]);
    case KERNEL_SHARED_BUFFER:
        return mapping_shared_buffer(&offload->mapping);
    case KERNEL_PARTIALS:
        return (struct driver_argument){.buffer = offload->partials_block.buffer};
    case KERNEL_FAILURE:
        return (struct driver_argument){.buffer = offload->failure_block.buffer};
    case KERNEL_COPIES:
    case KERNEL_COPY_WIDTH:
        return copies_argument(&offload->copies, argument);
    case KERNEL_TABLE:
        return (struct driver_argument){.buffer = offload->table_block.buffer};
    case KERNEL_ROW_TABLE:
        return (struct driver_argument){.buffer = offload->rows_block.buffer};
    case KERNEL_SCRATCH:
        return (struct driver_argument){.buffer = offload->scratch_block.buffer};
    default:
        return (struct driver_argument){.scalar_bytes = air_type_bits(argument->type) > 32 ? 8 : 4,
                                        .bits = plan->values[argument->index]};
    }
}

static bool upload_own(struct offload *offload, struct pool_block *block, void *host,
                       uint64_t bytes)
{
    *block = mapping_take_block(&offload->mapping, "arguments", bytes);
    struct driver_copy copy = {
        .to_device = true, .host = host, .buffer = block->buffer, .width = bytes, .rows = 1};
    return copy.buffer && transfer_bytes(&offload->channel, &copy);
}

static bool upload_table(struct offload *offload)
{
    const struct kernel *kernel = offload->program->kernel;
    uint64_t bytes = kernel->table_count * sizeof *offload->table;
    if (bytes == 0)
        return true;
    offload->table = new_zeroed(kernel->table_count, sizeof *offload->table);
    for (unsigned i = 0; i < kernel->table_count; i++)
        offload->table[i] = make_argument(offload, &kernel->table[i]).bits;
    return upload_own(offload, &offload->table_block, offload->table, bytes);
}

static bool upload_row_table(struct offload *offload)
{
    size_t count = (size_t)1 << offload->shape.variant.row_steps;
    if (!offload->program->kernel->has_rows)
        return true;
    offload->rows = mapping_list_rows(&offload->mapping, offload->launch->plan, count);
    return upload_own(offload, &offload->rows_block, offload->rows, count * sizeof *offload->rows);
}

static bool copy_failure_flag(struct offload *offload, bool to_device)
{
    struct driver_copy copy = {.to_device = to_device,
                               .host = &offload->has_failed,
                               .buffer = offload->failure_block.buffer,
                               .width = sizeof offload->has_failed,
                               .rows = 1};
    return transfer_bytes(&offload->channel, &copy) && transfer_wait(&offload->channel, NULL);
}

static bool clear_failure_flag(struct offload *offload)
{
    if (!offload->program->kernel->can_fail)
        return true;
    offload->failure_block =
        mapping_take_block(&offload->mapping, "assert", sizeof offload->has_failed);
    return offload->failure_block.buffer && copy_failure_flag(offload, true);
}

static bool assertions_held(struct offload *offload)
{
    return !offload->failure_block.buffer ||
           (copy_failure_flag(offload, false) && !offload->has_failed);
}

static void describe_launch(const struct offload *offload)
{
    const uint64_t *groups = offload->shape.groups;
    const uint32_t *group = offload->shape.variant.group;
    say("%s: launches a grid of %" PRIu64 "x%" PRIu64 "x%" PRIu64 " groups of %ux%ux%u on %s",
        offload->launch->loop->place, groups[0], groups[1], groups[2], group[0], group[1], group[2],
        offload->device->name);
}

static bool run_kernel(struct offload *offload)
{
    const struct kernel *kernel = offload->program->kernel;
    struct channel *channel = &offload->channel;
    struct driver_argument *arguments = new_zeroed(kernel->argument_count, sizeof *arguments);
    for (unsigned i = 0; i < kernel->argument_count; i++)
        arguments[i] = make_argument(offload, &kernel->arguments[i]);
    struct driver_launch launch = {.kernel = offload->program->handle,
                                   .argument_count = kernel->argument_count,
                                   .arguments = arguments,
                                   .timed = settings_get()->profile != NULL};
    memcpy(launch.groups, offload->shape.groups, sizeof launch.groups);
    memcpy(launch.group, offload->shape.variant.group, sizeof launch.group);
    if (settings_get()->debug)
        describe_launch(offload);
    bool launched = channel->driver->launch(channel->queue, &launch) ||
                    setback_note_fault(channel->setback, channel->driver->error());
    free(arguments);
    return launched &&
           transfer_wait(channel, launch.timed ? &offload->launch->costs.kernel_ns : NULL);
}

static bool fetch_partials(struct offload *offload)
{
    offload->partials = new_zeroed(count_partials(offload), sizeof *offload->partials);
    struct driver_copy copy = {.host = offload->partials,
                               .buffer = offload->partials_block.buffer,
                               .width = count_partials(offload) * sizeof *offload->partials,
                               .rows = 1};
    return transfer_bytes(&offload->channel, &copy) && transfer_wait(&offload->channel, NULL);
}

static bool finish_reductions(struct offload *offload)
{
    const struct plan *plan = offload->launch->plan;
    if (plan->reduction_count > 0 && !fetch_partials(offload))
        return false;
    for (unsigned i = 0; i < plan->reduction_count; i++) {
        const struct reduction *reduction = &plan->reductions[i];
        if (!reduction_finish(reduction, offload->partials + i, count_groups(offload),
                              plan->reduction_count, offload->slots))
            return setback_note(offload->channel.setback, "use fmin or fmax, which skip a NaN",
                                "a NaN makes the %s '%s' depend on the order of iterations",
                                reduction_spelling(reduction->kind), reduction->name);
    }
    return true;
}

static bool run_steps(struct offload *offload)
{
    struct launch *launch = offload->launch;
    size_t slot_bytes = launch->descriptor->slot_count * sizeof *launch->slots;
    offload->slots = new_zeroed(launch->descriptor->slot_count, sizeof *launch->slots);
    memcpy(offload->slots, launch->slots, slot_bytes);
    if (!mapping_open(&offload->mapping, launch->plan) || !take_scratch(offload) ||
        !take_partials(offload) || !upload_row_table(offload) || !upload_table(offload) ||
        !clear_failure_flag(offload) || !timed_transfer(offload, mapping_upload) ||
        !copies_open(&offload->copies) || !run_kernel(offload) || !assertions_held(offload) ||
        !copies_merge(&offload->copies) || !finish_reductions(offload) ||
        !timed_transfer(offload, mapping_download))
        return false;
    memcpy(launch->slots, offload->slots, slot_bytes);
    return true;
}

static void clean_up(struct offload *offload, bool succeeded)
{
    struct pool *pool = &offload->device->pool;
    if (!succeeded)
        transfer_wait(&offload->channel, NULL);
    mapping_close(&offload->mapping);
    copies_close(&offload->copies);
    pool_give_back(pool, offload->partials_block);
    pool_give_back(pool, offload->table_block);
    pool_give_back(pool, offload->rows_block);
    pool_give_back(pool, offload->scratch_block);
    pool_give_back(pool, offload->failure_block);
    if (!succeeded)
        pool_trim(pool);
    free(offload->channel.staging);
    free(offload->partials);
    free(offload->table);
    free(offload->rows);
    free(offload->slots);
}

static enum offload_outcome run_on_queue(struct launch *launch, struct device *device,
                                         struct driver_queue *queue)
{
    struct offload offload = {
        .launch = launch,
        .device = device,
        .channel = {.driver = device->back_end->driver,
                    .queue = queue,
                    .setback = &launch->setback},
        .mapping = {.channel = &offload.channel,
                    .pool = &device->pool,
                    .place = launch->loop->place},
        .copies = {launch, device, &offload.shape, .mapping = &offload.mapping},
    };
    offload.program = program_find(launch, device, &offload.shape);
    if (!offload.program)
        return OFFLOAD_NOT_RUN;
    offload.mapping.shares_buffer = offload.program->kernel->shares_buffer;
    bool succeeded = run_steps(&offload);
    clean_up(&offload, succeeded);
    launch->costs.bytes_to_device = offload.channel.bytes_to_device;
    launch->costs.bytes_to_host = offload.channel.bytes_to_host;
    if (succeeded)
        return OFFLOAD_DONE;
    if (offload.has_failed)
        return OFFLOAD_FAILED;
    bool can_run_again = !offload.channel.changed_host || independence_is_repeatable(launch->plan);
    return can_run_again ? OFFLOAD_NOT_RUN : OFFLOAD_LOST;
}

enum offload_outcome offload_run(struct launch *launch, struct device *device)
{
    const struct plan_array *misaligned = footprint_find_misaligned(launch->plan);
    if (misaligned) {
        setback_note(&launch->setback, "align each element to its size",
                     "'%s' is not aligned as a device needs", misaligned->name);
        return OFFLOAD_NOT_RUN;
    }
    struct queue *queue = device_take_queue(device, &launch->setback);
    if (!queue)
        return OFFLOAD_NOT_RUN;
    launch->facts.arrays_overlap = independence_arrays_overlap(launch->plan);
    launch->facts.row_steps = rows_count_steps(launch->plan);
    enum offload_outcome outcome = run_on_queue(launch, device, queue->handle);
    device_give_back_queue(device, queue);
    return outcome;
}
