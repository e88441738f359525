/* The sequential run is the loop's own chunk on the calling thread, from the saved slots. */
#include "libgomp-offload/verify.h"

#include "codegen/air/atomic.h"
#include "codegen/air/evaluate.h"
#include "libgomp-offload/auto/automatic.h"
#include "libgomp-offload/host.h"
#include "libgomp-offload/snapshot.h"
#include "libgomp-offload/stack.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/tolerance.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An array, or a row that is written, which poses as an array with one touch. */
struct part {
    struct snapshot snapshot;
    const struct plan_row *row;
    struct plan_array array;
    struct plan_touch touch;
};

struct verification {
    const struct launch *launch;
    const struct plan *plan;
    const char *device;
    uint64_t *slots; /* the sequential run's */
    double *peaks;   /* for each floating-point sum, the largest size that it reaches */
    size_t part_count;
    struct part *parts;
};

static uint64_t *copy_slots(const struct launch *launch)
{
    uint64_t count = launch->descriptor->slot_count;
    return memcpy(new_zeroed(count, sizeof(uint64_t)), launch->slots, count * sizeof(uint64_t));
}

static struct verification *give_up(struct verification *verification, char *cause)
{
    struct loop *loop = verification->launch->loop;
    if (loop_is_news(loop, cause))
        say("%s is not verified: %s", loop->place, cause);
    free(cause);
    verify_free(verification);
    return NULL;
}

static void pose_as_array(struct part *part, const struct plan_row *row)
{
    part->row = row;
    part->touch = (struct plan_touch){.writes = true,
                                      .is_float = row->is_float,
                                      .bytes = row->bytes,
                                      .origin = row->begin,
                                      .begin = row->begin,
                                      .end = row->end};
    part->array = (struct plan_array){row->array->name, .address = row->pointer, .touch_count = 1,
                                      .touches = &part->touch};
}

static void list_parts(struct verification *verification)
{
    const struct plan *plan = verification->plan;
    struct part *part = verification->parts =
        new_zeroed(plan->array_count + plan->row_count, sizeof *part);
    for (unsigned i = 0; i < plan->array_count; i++)
        if (!plan->arrays[i].has_rows)
            part++->array = plan->arrays[i];
    for (size_t i = 0; i < plan->row_count; i++)
        if (plan->rows[i].writes && plan->rows[i].array->has_rows)
            pose_as_array(part++, &plan->rows[i]);
    verification->part_count = (size_t)(part - verification->parts);
}

struct verification *verify_start(const struct launch *launch)
{
    const struct plan *plan = launch->plan;
    struct verification *verification = new_zeroed(1, sizeof *verification);
    *verification =
        (struct verification){launch, plan, .slots = copy_slots(launch),
                              .peaks = new_zeroed(plan->reduction_count, sizeof(double))};
    list_parts(verification);
    if (air_shows_order_of_atomics(plan->function))
        return give_up(verification, new_text("its atomics happen in any order"));
    if (plan->host_cause)
        return give_up(verification, new_text("what only the host can run cannot be undone"));
    if (!stack_has_room(stack_needed(launch->descriptor, launch->plan)))
        return give_up(verification,
                       new_text("the stack is too small for its local arrays; raise 'ulimit -s'"));
    for (struct part *part = verification->parts;
         part < verification->parts + verification->part_count; part++)
        if (!snapshot_open(&part->snapshot, &part->array))
            return give_up(verification, new_text("copying '%s' failed with %s", part->array.name,
                                                  strerrorname_np(errno)));
    return verification;
}

void verify_free(struct verification *verification)
{
    for (size_t i = 0; i < verification->part_count; i++)
        snapshot_close(&verification->parts[i].snapshot);
    free(verification->parts);
    free(verification->peaks);
    free(verification->slots);
    free(verification);
}

static void note_peaks(struct verification *verification)
{
    for (unsigned i = 0; i < verification->plan->reduction_count; i++) {
        const struct reduction *reduction = &verification->plan->reductions[i];
        if (reduction->kind != REDUCE_ADD || !air_type_is_float(reduction->type))
            continue;
        double sum = air_to_double(reduction->type, verification->slots[reduction->slot]);
        verification->peaks[i] = fmax(verification->peaks[i], fabs(sum));
    }
}

/* One iteration at a time, since a sum that ends near 0 has the errors of its larger stages. */
static void run_sequentially(struct verification *verification)
{
    const struct plan *plan = verification->plan;
    note_peaks(verification);
    for (uint64_t i = 0; i < plan->counts[0]; i++) {
        host_run_in_order(verification->launch->descriptor, plan, i, 1, verification->slots);
        note_peaks(verification);
    }
}

static char *spell(enum air_type type, uint64_t bits)
{
    if (air_type_is_float(type))
        return new_text("%.*g", type == AIR_F32 ? 9 : 17, air_to_double(type, bits));
    return new_text("%" PRId64, air_signed(type, bits));
}

static void report(const struct verification *verification, const char *name, const char *subscript,
                   struct difference difference)
{
    struct loop *loop = verification->launch->loop;
    if (!loop_is_news(loop, "ACCEL_VERIFY"))
        return;
    char *parallel = spell(difference.type, difference.parallel);
    char *sequential = spell(difference.type, difference.sequential);
    say("%s gives another result on %s: '%s%s' is %s, and sequentially %s; check its clauses",
        loop->place, verification->device, name, subscript, parallel, sequential);
    free(parallel);
    free(sequential);
}

static double share_for_reordering(const struct verification *verification,
                                   const struct plan_array *array)
{
    double share = 0, terms = automatic_estimate_work(verification->launch);
    for (unsigned i = 0; i < array->touch_count; i++) {
        const struct accumulator *sum = array->touches[i].accumulator;
        if (sum && sum->meets && sum->operation.kind <= REDUCE_MUL &&
            air_type_is_float(sum->operation.type))
            share = fmax(share, tolerance_for_reordering(sum->operation.type, terms));
    }
    return share;
}

static void compare_part(const struct verification *verification, struct part *part, double share)
{
    int64_t index;
    struct difference difference;
    share += share_for_reordering(verification, &part->array);
    if (!snapshot_find_difference(&part->snapshot, share, &index, &difference))
        return;
    char *subscript = part->row ? new_text("[%" PRId64 "][%" PRId64 "]", part->row->number, index)
                                : new_text("[%" PRId64 "]", index);
    report(verification, part->array.name, subscript, difference);
    free(subscript);
}

static bool is_close(const struct verification *verification, unsigned index,
                     struct difference both, double share)
{
    enum reduction_kind kind = verification->plan->reductions[index].kind;
    if (kind == REDUCE_ADD || kind == REDUCE_MUL)
        share += tolerance_for_reordering(both.type, automatic_estimate_work(verification->launch));
    return tolerance_accepts((struct tolerance){share, verification->peaks[index]},
                             air_to_double(both.type, both.parallel),
                             air_to_double(both.type, both.sequential));
}

static void compare_reduction(const struct verification *verification, unsigned index,
                              const uint64_t *parallel, double share)
{
    const struct reduction *reduction = &verification->plan->reductions[index];
    uint64_t sequential = verification->slots[reduction->slot];
    struct difference both = {reduction->type,
                              air_truncate(reduction->type, parallel[reduction->slot]),
                              air_truncate(reduction->type, sequential)};
    if (air_type_is_float(both.type) ? !is_close(verification, index, both, share)
                                     : both.parallel != both.sequential)
        report(verification, reduction->name, "", both);
    verification->launch->slots[reduction->slot] = sequential;
}

static void compare_reductions(const struct verification *verification, double share)
{
    const struct launch *launch = verification->launch;
    uint64_t *parallel = copy_slots(launch);
    /* Even with no iterations, the chunk cuts each variable down to its own type. */
    host_run_in_order(launch->descriptor, launch->plan, 0, 0, parallel);
    for (unsigned i = 0; i < launch->plan->reduction_count; i++)
        compare_reduction(verification, i, parallel, share);
    free(parallel);
}

static void for_each_snapshot(struct verification *verification, void (*step)(struct snapshot *))
{
    for (size_t i = 0; i < verification->part_count; i++)
        step(&verification->parts[i].snapshot);
}

void verify_compare(struct verification *verification, const char *device)
{
    const struct plan *plan = verification->plan;
    verification->device = device;
    for_each_snapshot(verification, snapshot_keep_parallel);
    for_each_snapshot(verification, snapshot_undo);
    run_sequentially(verification);
    for_each_snapshot(verification, snapshot_keep_sequential);
    double share = tolerance_for_fusing(plan->function);
    for (struct part *part = verification->parts;
         part < verification->parts + verification->part_count; part++)
        if (!part->array.is_work || part->array.is_kept)
            compare_part(verification, part, share);
    compare_reductions(verification, share);
}
