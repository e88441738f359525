/* Threads that differ only along axes whose levels reach different elements share a copy. More
   copies let more threads run, but each is filled and merged whole, so the best number lies where
   the two take about the same time. */
#include "codegen/schedule/sharing.h"

#include <sys/param.h>

enum {
    /* Copies take at most one part in this many of a device's memory. */
    MEMORY_SHARE = 8,
    /* How many elements the whole device fills and merges while one thread does an iteration. */
    GPU_ELEMENTS_PER_ITERATION = 1 << 16,
    CPU_ELEMENTS_PER_ITERATION = 64,
    /* For an inner loop whose count the host does not know. */
    GUESSED_ITERATIONS = 32,
    /* Smaller groups leave a part of a GPU's vector idle. */
    LEAST_FULL_GROUP = 32,
    /* With more, fewer groups would fit on a compute unit. */
    MOST_BIN_BYTES = 32 << 10,
    LEAST_BIN_SIZE = 10, /* as a power of two; each size is a kernel to compile */
    BANKS = 32,
};

static uint8_t find_axes(const struct kernel_variant *variant, unsigned levels)
{
    uint8_t axes = 0;
    for (unsigned level = 0; level < variant->parallel_levels; level++)
        if (levels >> level & 1)
            axes |= 1U << variant->axis_of_level[level];
    return axes;
}

static void share(const struct accumulator *accumulator, unsigned mixing_levels,
                  struct kernel_variant *variant, uint8_t *sharing)
{
    if (accumulator_is_flag(accumulator))
        return;
    if (accumulator_is_integer_sum(accumulator)) {
        *sharing = SHARING_ATOMIC;
        return;
    }
    *sharing = find_axes(variant, mixing_levels);
    variant->blocked |= accumulator_is_ordered(accumulator);
}

void sharing_choose(const struct plan *plan, struct kernel_variant *variant)
{
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        if (accumulator_is_shared(&plan->accumulators[i], variant->parallel_levels))
            share(&plan->accumulators[i], plan->accumulators[i].mixes, variant,
                  &variant->sharing[i]);
}

unsigned sharing_find_mixing_levels(const struct plan *plan, unsigned level_count)
{
    unsigned levels = 0;
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        if (accumulator_is_shared(&plan->accumulators[i], level_count))
            levels |= plan->accumulators[i].mixes;
    return levels & ((1U << level_count) - 1);
}

/* Analysis has let a team's threads meet in any of those. */
void sharing_choose_for_teams(const struct plan *plan, struct kernel_variant *variant)
{
    for (unsigned i = 0; i < plan->accumulator_count; i++) {
        variant->sharing[i] = variant->bin_sizes[i] = 0;
        if (plan->has_groups && accumulator_is_integer_sum(&plan->accumulators[i]))
            variant->sharing[i] = SHARING_ATOMIC;
    }
    sharing_choose(plan, variant);
}

void sharing_guess(const struct plan *plan, struct kernel_variant *variant)
{
    unsigned index = 0;
    AIR_EACH_VALUE(updates, plan->function->body.first) {
        if (updates->op != AIR_UPDATES)
            continue;
        if (updates->flags & AIR_IS_EXACT)
            share(&plan->accumulators[index], ~0U, variant, &variant->sharing[index]);
        index++;
    }
}

bool sharing_needs_copies(const struct kernel_variant *variant)
{
    for (unsigned i = 0; i < MOST_ACCUMULATORS; i++)
        if (variant->sharing[i] & SHARING_AXES)
            return true;
    return false;
}

static uint64_t count_threads(const struct kernel_shape *shape, unsigned axes)
{
    uint64_t threads = 1;
    for (unsigned axis = 0; axis < 3; axis++)
        if (axes >> axis & 1)
            threads *= shape->groups[axis] * variant_count_runners(&shape->variant, axis);
    return threads;
}

uint64_t sharing_count_copies(const struct kernel_shape *shape, unsigned index)
{
    unsigned axes = shape->variant.sharing[index] & SHARING_AXES;
    return axes ? count_threads(shape, axes) : 0;
}

static double estimate_iterations(const struct plan *plan, unsigned parallel_levels)
{
    double most = 0;
    AIR_EACH_NESTED(inner, &plan->function->body) {
        double iterations = inner->op == AIR_LOOP;
        for (const struct air_value *loop = inner; loop && loop->op == AIR_LOOP;
             loop = air_enclosing_loop(loop)) {
            const struct air_value *count = air_operand(loop, 0);
            if ((loop->flags & AIR_IS_LEVEL) && loop->number < parallel_levels)
                iterations *= (double)plan->counts[loop->number];
            else if (air_loop_is_counted(loop) && !air_enclosing_loop(count))
                iterations *= (double)MIN(plan->values[count->id], UINT32_MAX);
            else
                iterations *= GUESSED_ITERATIONS;
        }
        most = MAX(most, iterations);
    }
    return most;
}

unsigned sharing_bin_bytes(const struct kernel_variant *variant, unsigned index)
{
    return variant->bin_sizes[index] ? 1U << variant->bin_sizes[index] : 0;
}

static uint64_t count_bin_bytes(const struct kernel_variant *variant)
{
    uint64_t bytes = 0;
    for (unsigned i = 0; i < MOST_ACCUMULATORS; i++)
        bytes += sharing_bin_bytes(variant, i);
    return bytes;
}

bool sharing_has_bins(const struct kernel_variant *variant)
{
    return count_bin_bytes(variant) > 0;
}

/* A third of 48 KiB is left for the tree of any scalar reductions. */
static uint64_t room_for_bins(const struct device_limits *limits)
{
    return limits->local_bytes >= MOST_BIN_BYTES + MOST_BIN_BYTES / 2 ? MOST_BIN_BYTES : 0;
}

unsigned sharing_count_replicas(const struct kernel_variant *variant,
                                const struct device_limits *limits)
{
    uint64_t most = room_for_bins(limits) / MAX(count_bin_bytes(variant), 1);
    return MIN(1U << (63 - __builtin_clzll(most | 1)), BANKS);
}

void sharing_choose_bins(const struct plan *plan, const struct device_limits *limits,
                         struct kernel_variant *variant)
{
    for (unsigned i = 0; i < plan->accumulator_count; i++) {
        uint64_t span = plan->accumulators[i].end - plan->accumulators[i].begin;
        if (variant->sharing[i] != SHARING_ATOMIC || span == 0 || span > MOST_BIN_BYTES ||
            (limits->has_only_32_bit_atomics && plan->accumulators[i].bytes > sizeof(uint32_t)))
            continue;
        unsigned size = MAX(64 - __builtin_clzll((span - 1) | 1), LEAST_BIN_SIZE);
        if (count_bin_bytes(variant) + (1U << size) <= room_for_bins(limits) &&
            estimate_iterations(plan, variant->parallel_levels) >=
                (double)limits->compute_units * (1U << size))
            variant->bin_sizes[i] = (uint8_t)size;
    }
}

void sharing_spare_atomics(const struct plan *plan, const struct device_limits *limits,
                           struct kernel_variant *variant)
{
    for (unsigned i = 0; i < plan->accumulator_count; i++) {
        const struct accumulator *accumulator = &plan->accumulators[i];
        double bytes = (double)(accumulator->end - accumulator->begin) * limits->compute_units;
        if (variant->sharing[i] == SHARING_ATOMIC &&
            bytes <= estimate_iterations(plan, variant->parallel_levels) &&
            bytes * MEMORY_SHARE * MEMORY_SHARE <= (double)limits->memory_bytes)
            variant->sharing[i] = find_axes(variant, accumulator->mixes);
    }
}

struct cost {
    double bytes, elements;
};

static struct cost cost_of_copies(const struct plan *plan, const struct kernel_shape *shape)
{
    struct cost cost = {0};
    for (unsigned i = 0; i < plan->accumulator_count; i++) {
        const struct accumulator *accumulator = &plan->accumulators[i];
        uint64_t copies = sharing_count_copies(shape, i);
        double bytes =
            copies > 1 ? (double)copies * (double)accumulator_copy_bytes(accumulator) : 0;
        cost.bytes += bytes;
        cost.elements += bytes / accumulator->bytes;
    }
    return cost;
}

/* A few small groups keep more compute units busy than one large group. */
static struct kernel_shape halve_axis(struct kernel_shape shape, unsigned axis,
                                      const struct device_limits *limits)
{
    uint32_t *group = shape.variant.group;
    bool has_idle_units = schedule_count_groups(&shape) <= limits->compute_units &&
                          group[0] * group[1] * group[2] > LEAST_FULL_GROUP;
    if (group[axis] > 1 && (shape.groups[axis] == 1 || has_idle_units))
        group[axis] /= 2;
    else
        shape.groups[axis] = (shape.groups[axis] + 1) / 2;
    return shape;
}

/* Along the axis where that saves most, and of equals along the longest. */
static struct kernel_shape halve_copies(const struct plan *plan, const struct device_limits *limits,
                                        const struct kernel_shape *shape)
{
    unsigned best = 0;
    double best_bytes = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        double bytes = 0;
        for (unsigned i = 0; i < plan->accumulator_count; i++)
            if ((shape->variant.sharing[i] >> axis & 1) && count_threads(shape, 1U << axis) > 1)
                bytes += (double)sharing_count_copies(shape, i) *
                         (double)accumulator_copy_bytes(&plan->accumulators[i]);
        if (bytes > best_bytes || (bytes == best_bytes && count_threads(shape, 1U << axis) >
                                                              count_threads(shape, 1U << best))) {
            best = axis;
            best_bytes = bytes;
        }
    }
    return halve_axis(*shape, best, limits);
}

void sharing_limit_grid(const struct plan *plan, const struct device_limits *limits,
                        struct kernel_shape *shape)
{
    double room = (double)MIN(limits->memory_bytes / MEMORY_SHARE, limits->max_allocation_bytes);
    double work = estimate_iterations(plan, shape->variant.parallel_levels) *
                  (limits->device_class == DEVICE_CPU ? CPU_ELEMENTS_PER_ITERATION
                                                      : GPU_ELEMENTS_PER_ITERATION);
    for (;;) {
        struct cost cost = cost_of_copies(plan, shape);
        if (cost.bytes <= room &&
            cost.elements <= work / (double)count_threads(shape, SHARING_AXES))
            break;
        *shape = halve_copies(plan, limits, shape);
    }
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        if (sharing_count_copies(shape, i) == 1)
            shape->variant.sharing[i] = 0;
}
