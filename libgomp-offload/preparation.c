/* The part of offload.h that comes before any data moves: the kernel, its grid and its footprint.
 */
#include "codegen/schedule/sharing.h"
#include "libgomp-offload/independence.h"
#include "libgomp-offload/offload.h"
#include "libgomp-offload/program.h"
#include "libgomp-offload/row-overlaps.h"
#include "libgomp-offload/rows.h"
#include "libgomp-offload/support.h"

#include <stdlib.h>

bool offload_may_be_void(const struct plan *plan)
{
    for (unsigned i = 0; i < plan->reduction_count; i++)
        if (reduction_restarts_at_nan(plan->reductions[i].kind))
            return true;
    return plan->has_assertions;
}

static bool needs_host(const struct plan *plan, const struct kernel *kernel,
                       const struct kernel_shape *shape)
{
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        if (sharing_count_copies(shape, i) > 0)
            return true;
    return plan->reduction_count > 0 || kernel->table_count > 0 || kernel->has_rows ||
           kernel->can_fail || kernel->has_scratch || kernel->phase_count > 0;
}

struct preparation *offload_prepare(struct launch *launch, struct device *device)
{
    const struct plan_array *misaligned = footprint_find_misaligned(launch->plan);
    if (misaligned) {
        setback_note(&launch->setback, "align each element to its size",
                     "'%s' is not aligned as a device needs", misaligned->name);
        return NULL;
    }
    launch->facts.arrays_overlap = independence_arrays_overlap(launch->plan);
    launch->facts.has_distinct_loops =
        launch->plan->are_loops_apart && !row_overlaps_within_arrays(launch->plan);
    launch->facts.row_steps = rows_count_steps(launch->plan);
    struct kernel_shape shape;
    const struct program *program =
        device_open(device, &launch->setback) ? program_find(launch, device, &shape) : NULL;
    if (!program)
        return NULL;
    const struct kernel *kernel = program->kernel;
    struct preparation *preparation = new_zeroed(1, sizeof *preparation);
    *preparation = (struct preparation){
        device,
        program,
        shape,
        mapping_open(device, footprint_find(launch->plan), kernel->shares_buffer),
        needs_host(launch->plan, kernel, &shape),
        new_zeroed(kernel->argument_count, sizeof(struct driver_argument)),
        .generation = UINT64_MAX};
    return preparation;
}

void offload_discard(struct preparation *preparation)
{
    mapping_close(&preparation->mapping);
    free(preparation->arguments);
    free(preparation);
}
