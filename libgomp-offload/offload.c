/* Supply the data, launch, merge reductions, record the writes. The residence and the slots learn
   of the results only in the last step, so until then a failure leaves the loop free to run on the
   host. In a hold, a kernel that needs no more from the host is not waited for. */
#include "libgomp-offload/offload.h"

#include "codegen/schedule/nest.h"
#include "libgomp-offload/copies.h"
#include "libgomp-offload/independence.h"
#include "libgomp-offload/program.h"
#include "libgomp-offload/residence/hold.h"
#include "libgomp-offload/residence/placement.h"
#include "libgomp-offload/residence/undo.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/transfer/inbox.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct offload {
    struct launch *launch;
    struct device *device;
    const struct program *program;
    struct kernel_shape shape;
    struct channel channel;
    struct mapping *mapping;
    struct driver_argument *arguments;
    const struct turn *turn;
    struct undo undo;
    bool has_started;
    unsigned phase;
    struct copies copies;
    struct pool_block partials_block, table_block, rows_block, scratch_block, failure_block;
    struct inbox inbox;       /* takes the place of partials_block where it can */
    uint32_t has_failed;      /* an assertion */
    struct partial *partials; /* the host's copy */
    uint64_t *table;          /* likewise */
    struct row_entry *rows;   /* likewise */
    uint64_t *slots;          /* the launch's, with the reductions' results */
};

static uint64_t count_groups(const struct offload *offload)
{
    return schedule_count_groups(&offload->shape);
}

static uint64_t count_partials(const struct offload *offload)
{
    return count_groups(offload) * offload->launch->plan->reduction_count;
}

static bool take_partials(struct offload *offload)
{
    uint64_t bytes = count_partials(offload) * sizeof(struct partial);
    if (bytes == 0 || inbox_open(&offload->inbox, offload->device, bytes))
        return true;
    offload->partials_block = placement_take_block(
        &offload->channel, offload->device, offload->launch->plan->reductions[0].name, bytes);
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

/* A kernel with phases has no scratch memory besides. */
static bool take_cells(struct offload *offload)
{
    const struct kernel *kernel = offload->program->kernel;
    if (!kernel->phase_count)
        return true;
    offload->scratch_block =
        placement_take_block(&offload->channel, offload->device, "partial results",
                             count_groups(offload) * MAX(kernel->cell_count, 1) * sizeof(uint64_t));
    return offload->scratch_block.buffer != NULL;
}

static bool attach(struct offload *offload)
{
    return lane_attach(&offload->channel, offload->device, offload->mapping->uses);
}

static struct driver_argument make_argument(const struct offload *offload,
                                            const struct kernel_argument *argument)
{
    const struct plan *plan = offload->launch->plan;
    switch (argument->kind) {
    case KERNEL_ARRAY:
        return mapping_argument(offload->mapping, &plan->arrays[argument->index]);
    case KERNEL_SHARED_BUFFER:
        return mapping_shared_buffer(offload->mapping);
    case KERNEL_FIRST:
        return (struct driver_argument){.scalar_bytes = 8, .bits = plan->firsts[argument->index]};
    case KERNEL_COUNT:
        return (struct driver_argument){.scalar_bytes = 8, .bits = plan->counts[argument->index]};
    case KERNEL_PARTIALS:
        return (struct driver_argument){.buffer = offload->inbox.buffer
                                                      ? offload->inbox.buffer
                                                      : offload->partials_block.buffer};
    case KERNEL_FAILURE:
        return (struct driver_argument){.buffer = offload->failure_block.buffer};
    case KERNEL_COPIES:
    case KERNEL_COPY_WIDTH:
    case KERNEL_FIRST_BIN:
        return copies_argument(&offload->copies, argument);
    case KERNEL_TABLE:
        return (struct driver_argument){.buffer = offload->table_block.buffer};
    case KERNEL_ROW_TABLE:
        return (struct driver_argument){.buffer = offload->rows_block.buffer};
    case KERNEL_SCRATCH:
    case KERNEL_CELLS:
        return (struct driver_argument){.buffer = offload->scratch_block.buffer};
    case KERNEL_PHASE:
        return (struct driver_argument){.scalar_bytes = 4, .bits = offload->phase};
    default:
        return (struct driver_argument){.scalar_bytes = air_type_bits(argument->type) > 32 ? 8 : 4,
                                        .bits = plan->values[argument->index]};
    }
}

static bool upload_own(struct offload *offload, struct pool_block *block, void *host,
                       uint64_t bytes)
{
    *block = placement_take_block(&offload->channel, offload->device, "arguments", bytes);
    struct driver_copy copy = {
        .to_device = true, .host = host, .buffer = block->buffer, .width = bytes, .rows = 1};
    return copy.buffer && attach(offload) && transfer_bytes(&offload->channel, &copy);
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
    offload->rows = mapping_list_rows(offload->mapping, offload->launch->plan, count);
    return upload_own(offload, &offload->rows_block, offload->rows, count * sizeof *offload->rows);
}

static bool copy_failure_flag(struct offload *offload, bool to_device)
{
    struct driver_copy copy = {.to_device = to_device,
                               .host = &offload->has_failed,
                               .buffer = offload->failure_block.buffer,
                               .width = sizeof offload->has_failed,
                               .rows = 1};
    return attach(offload) && transfer_bytes(&offload->channel, &copy) &&
           transfer_wait(&offload->channel);
}

static bool clear_failure_flag(struct offload *offload)
{
    if (!offload->program->kernel->can_fail)
        return true;
    offload->failure_block = placement_take_block(&offload->channel, offload->device, "assert",
                                                  sizeof offload->has_failed);
    return offload->failure_block.buffer && copy_failure_flag(offload, true);
}

static bool assertions_held(struct offload *offload)
{
    return !offload->failure_block.buffer ||
           (copy_failure_flag(offload, false) && !offload->has_failed);
}

static void describe_launch(const struct offload *offload)
{
    static const char *const blockings[] = {
        [BLOCK_NOTHING] = "",
        [BLOCK_PRODUCTS] = ", tiled as a product",
        [BLOCK_MATRICES] = ", tiled for the matrix unit",
        [BLOCK_WINDOWS] = ", with several rows to a thread",
        [BLOCK_TRANSPOSES] = ", tiled as a transposition",
        [BLOCK_LANES] = ", with several threads to an iteration",
        [BLOCK_STREAMS] = ", with several iterations to a thread",
        [BLOCK_TEAMS] = ", with a group to an iteration",
        [BLOCK_SLICES] = ", with several groups to an iteration",
    };
    const uint64_t *groups = offload->shape.groups;
    const uint32_t *group = offload->shape.variant.group;
    say("%s: launches a grid of %" PRIu64 "x%" PRIu64 "x%" PRIu64 " groups of %ux%ux%u on %s%s",
        offload->launch->loop->place, groups[0], groups[1], groups[2], group[0], group[1], group[2],
        offload->device->name, blockings[offload->shape.variant.blocking.kind]);
}

static struct driver_launch make_launch(const struct offload *offload, bool arrays_are_known)
{
    const struct kernel *kernel = offload->program->kernel;
    for (unsigned i = 0; i < kernel->argument_count; i++)
        if (!arrays_are_known || kernel->arguments[i].kind == KERNEL_SCALAR)
            offload->arguments[i] = make_argument(offload, &kernel->arguments[i]);
    struct driver_launch launch = {
        .kernel = offload->program->handle,
        .argument_count = kernel->argument_count,
        .arguments = offload->arguments,
        .account = profile_account(offload->launch->loop, offload->device->name),
        .continues = offload->launch->continues || offload->copies.has_run || offload->phase > 0};
    memcpy(launch.groups, offload->shape.groups, sizeof launch.groups);
    memcpy(launch.group, offload->shape.variant.group, sizeof launch.group);
    if (settings_get()->debug)
        describe_launch(offload);
    return launch;
}

static bool run_kernel(struct offload *offload)
{
    do {
        struct driver_launch launch = make_launch(offload, false);
        if (!attach(offload) || !transfer_launch(&offload->channel, &launch))
            return false;
        offload->has_started = true;
    } while (++offload->phase < offload->program->kernel->phase_count);
    return true;
}

/* Returns null after a failure. */
static const struct partial *fetch_partials(struct offload *offload)
{
    uint64_t bytes = count_partials(offload) * sizeof *offload->partials;
    if (offload->inbox.buffer)
        return inbox_read(&offload->inbox, &offload->channel, bytes);
    offload->partials = new_zeroed(count_partials(offload), sizeof *offload->partials);
    struct driver_copy copy = {.host = offload->partials,
                               .buffer = offload->partials_block.buffer,
                               .width = bytes,
                               .rows = 1};
    return attach(offload) && transfer_bytes(&offload->channel, &copy) ? offload->partials : NULL;
}

static bool finish_reductions(struct offload *offload)
{
    const struct launch *launch = offload->launch;
    const struct plan *plan = launch->plan;
    const struct partial *partials = plan->reduction_count > 0 ? fetch_partials(offload) : NULL;
    if ((plan->reduction_count > 0 && !partials) ||
        (offload->turn && !offload->turn->await(offload->turn->context)))
        return false;
    memcpy(offload->slots, launch->slots, launch->descriptor->slot_count * sizeof *launch->slots);
    for (unsigned i = 0; i < plan->reduction_count; i++) {
        const struct reduction *reduction = &plan->reductions[i];
        if (!reduction_finish(reduction, partials + i, count_groups(offload), plan->reduction_count,
                              offload->slots))
            return setback_note(offload->channel.setback, "use fmin or fmax, which skip a NaN",
                                "a NaN makes the %s '%s' depend on the order of iterations",
                                reduction_spelling(reduction->kind), reduction->name);
    }
    return true;
}

static bool back_up(struct offload *offload)
{
    return !offload->launch->is_in_hold || !offload_may_be_void(offload->launch->plan) ||
           independence_is_repeatable(offload->launch->plan) ||
           undo_back_up(&offload->undo, &offload->channel);
}

static bool run_steps(struct offload *offload)
{
    struct launch *launch = offload->launch;
    offload->slots = new_zeroed(launch->descriptor->slot_count, sizeof *launch->slots);
    return mapping_supply(offload->mapping, &offload->channel) && back_up(offload) &&
           take_scratch(offload) && take_cells(offload) && take_partials(offload) &&
           upload_row_table(offload) && upload_table(offload) && clear_failure_flag(offload) &&
           attach(offload) && copies_open(&offload->copies) && run_kernel(offload) &&
           assertions_held(offload) && copies_merge(&offload->copies) &&
           finish_reductions(offload) && transfer_wait(&offload->channel);
}

/* Leaves the residence as it was before the launch. */
static void take_back(struct offload *offload)
{
    struct channel *channel = &offload->channel;
    if (channel->queue)
        transfer_wait(channel);
    if ((channel->has_failed_wait && lane_has_unconfirmed(channel->device)) ||
        (offload->has_started &&
         !undo_kernel(&offload->undo, channel, independence_is_repeatable(offload->launch->plan))))
        hold_end_program(channel);
    if (!offload->launch->is_in_hold)
        hold_abandon();
}

/* With nothing else at stake, a loop whose results fail to come back may run again. */
static bool bring_back(struct offload *offload)
{
    struct channel *channel = &offload->channel;
    if (offload->launch->keeps || offload->launch->is_in_hold || hold_write_back(channel))
        return true;
    if (channel->changed_host && !independence_is_repeatable(offload->launch->plan))
        hold_end_program(channel);
    transfer_wait(channel);
    hold_abandon();
    return false;
}

static void clean_up(struct offload *offload, bool succeeded)
{
    struct pool *pool = &offload->device->pool;
    undo_close(&offload->undo);
    copies_close(&offload->copies);
    inbox_close(&offload->inbox);
    pool_give_back(pool, offload->partials_block);
    pool_give_back(pool, offload->table_block);
    pool_give_back(pool, offload->rows_block);
    pool_give_back(pool, offload->scratch_block);
    pool_give_back(pool, offload->failure_block);
    if (!succeeded)
        pool_trim(pool);
    free(offload->partials);
    free(offload->table);
    free(offload->rows);
    free(offload->slots);
}

static bool run_and_wait(struct offload *offload)
{
    struct launch *launch = offload->launch;
    bool succeeded = run_steps(offload);
    if (succeeded) {
        mapping_commit(offload->mapping);
        succeeded = bring_back(offload);
    } else {
        take_back(offload);
    }
    if (succeeded)
        memcpy(launch->slots, offload->slots,
               launch->descriptor->slot_count * sizeof *launch->slots);
    clean_up(offload, succeeded);
    return succeeded;
}

static bool start(struct offload *offload, struct preparation *preparation)
{
    if (mapping_supply(offload->mapping, &offload->channel)) {
        uint64_t generation = residence_of_thread()->generation;
        struct driver_launch launch = make_launch(offload, preparation->generation == generation);
        preparation->generation = generation;
        if (lane_launch(&offload->channel, offload->device, offload->mapping->uses, &launch)) {
            mapping_commit(offload->mapping);
            return true;
        }
    }
    take_back(offload);
    return false;
}

enum offload_outcome offload_run(struct launch *launch, struct preparation *preparation)
{
    struct offload offload = {
        .launch = launch,
        .device = preparation->device,
        .program = preparation->program,
        .shape = preparation->shape,
        .channel = {.place = launch->loop->place, .setback = &launch->setback},
        .mapping = &preparation->mapping,
        .arguments = preparation->arguments,
        .turn = preparation->turn,
        .undo = {&preparation->mapping},
        .copies = {launch, preparation->device, &offload.shape, &preparation->mapping,
                   &offload.channel},
    };
    bool waits = preparation->needs_host || !launch->keeps;
    bool succeeded = waits ? run_and_wait(&offload) : start(&offload, preparation);
    program_note_run(offload.program, &launch->setback);
    if (succeeded)
        return OFFLOAD_DONE;
    return offload.has_failed ? OFFLOAD_FAILED : OFFLOAD_NOT_RUN;
}
