/* Chooses the group size and the grid of a launch. */
#include "codegen/schedule/axes.h"
#include "codegen/schedule/blocking/blocking.h"
#include "codegen/schedule/nest.h"
#include "codegen/schedule/sharing.h"
#include "codegen/schedule/teams/teams.h"

#include <string.h>
#include <sys/param.h>

enum {
    /* Enough threads to fill a compute unit, with few partial results and little scratch memory. */
    FILLING_THREADS_PER_UNIT = 2048,
    FILLING_GROUPS_PER_UNIT = 32,
    /* With several waves of groups, units that finish early take on more. */
    REDUCING_WAVES = 4,
    /* But the host merges a result from each group, which so many iterations a thread repay. */
    WAVE_ITERATIONS = 32,
    /* Scratch memory takes one part in this many of a device's, unless one thread needs more. */
    SCRATCH_SHARE = 4,
    /* A CPU, and so an FPGA's emulator, keeps a whole group's private memory on one stack. */
    CPU_GROUP_PRIVATE_BYTES = 1 << 20,
    /* An FPGA offers groups of millions, whose idle threads would each take time. */
    LARGEST_GROUP = 4096,
    /* More must be asked for at each launch. */
    MOST_LOCAL_BYTES = 48 << 10,
    /* With fewer threads and no blocking, copies of an accumulator beat a loop in each thread. */
    KEEPING_THREADS_PER_UNIT = 512,
    /* Where threads take turns, a group is one thread with a long stretch of the nest. */
    STRETCHES_PER_UNIT = 16,
    LEAST_STRETCH = 256,
};

/* Best first. Each is a kernel to compile, so they are few. The last ones suit short inner levels,
   such as the channels of a pixel. */
static const uint32_t usual_groups[][3] = {
    {32, 8, 1}, {256, 1, 1}, {16, 16, 1}, {4, 64, 1}, {4, 4, 16}};
static const uint32_t *const row_group = usual_groups[1];
/* The share of a grid's threads that should have work. */
static const double good_use = 0.7;

const struct device_limits schedule_default_limits = {
    .device_class = DEVICE_GPU,
    .compute_units = 128,
    .max_group_size = 1024,
    .max_group = {1024, 1024, 64},
    .max_groups = {INT32_MAX, UINT16_MAX, UINT16_MAX},
    .local_bytes = 48 << 10,
    .memory_bytes = UINT64_C(16) << 30,
    .max_allocation_bytes = UINT64_C(16) << 30,
    .max_argument_bytes = 4096,
    .pointer_argument_bytes = 8,
    .has_fp64 = true,
    .has_fp32_denormals = true,
    .has_exact_fp32_division = true,
};

static uint64_t divide_up(uint64_t dividend, uint64_t divisor)
{
    return dividend / divisor + (dividend % divisor != 0);
}

/* How many iterations lie along each axis. */
static void find_extents(const struct plan *plan, const struct kernel_variant *variant,
                         uint64_t extents[3])
{
    extents[0] = extents[1] = extents[2] = 1;
    for (unsigned level = 0; level < variant->parallel_levels; level++) {
        if (variant->axis_of_level[level] == NO_AXIS)
            continue;
        uint64_t *extent = &extents[variant->axis_of_level[level]];
        if (__builtin_mul_overflow(*extent, plan->counts[level], extent))
            *extent = UINT64_MAX;
    }
}

/* With `has_values` false, any count that the host knows is taken to be the level's bound. */
static uint32_t find_full_levels(const struct plan *plan, unsigned level_count, bool has_values)
{
    uint32_t full = 1;
    for (unsigned level = 1; level < level_count; level++) {
        const struct air_value *count = air_operand(nest_level_loop(plan->function, level), 0);
        if (air_enclosing_loop(count))
            continue;
        if (!has_values || plan->counts[level] ==
                               (count->op == AIR_CONST ? count->number : plan->values[count->id]))
            full |= 1U << level;
    }
    return full;
}

static double groups_to_cover(const uint64_t extents[3], const uint32_t group[3])
{
    double groups = 1;
    for (unsigned axis = 0; axis < 3; axis++)
        groups *= (double)divide_up(extents[axis], group[axis]);
    return groups;
}

/* The first usual group that wastes few threads, or else the one that wastes least. Waste is
   harmless while compute units stand idle. */
static const uint32_t *usual_group(const uint64_t extents[3], const struct device_limits *limits)
{
    double iterations = (double)extents[0] * (double)extents[1] * (double)extents[2];
    double few_enough = MAX(iterations / row_group[0] / good_use, limits->compute_units);
    const uint32_t *best = usual_groups[0];
    for (size_t i = 1; i < sizeof usual_groups / sizeof *usual_groups; i++) {
        double groups = groups_to_cover(extents, best);
        if (groups > few_enough && groups_to_cover(extents, usual_groups[i]) < groups)
            best = usual_groups[i];
    }
    return best;
}

static bool has_threads_clause(const struct plan *plan)
{
    return plan->threads[0] > 0 || plan->threads[1] > 0 || plan->threads[2] > 0;
}

/* Threads asked for on an axis that has no level go to axis 0. */
static void requested_group(const struct plan *plan, unsigned level_count, uint32_t group[3])
{
    for (unsigned axis = 0; axis < 3; axis++) {
        group[axis] = (uint32_t)MIN(MAX(plan->threads[axis], 1), UINT16_MAX);
        if (axis >= level_count) {
            group[0] = MIN(group[0] * group[axis], UINT16_MAX);
            group[axis] = 1;
        }
    }
}

static uint64_t threads_with_scratch(const struct plan *plan, const struct device_limits *limits)
{
    if (!nest_needs_scratch(plan->function))
        return UINT64_MAX;
    uint64_t room = MIN(limits->memory_bytes / SCRATCH_SHARE, limits->max_allocation_bytes);
    /* A power of two, since each size of group is a kernel to compile. */
    return UINT64_C(1) << (63 - __builtin_clzll(MAX(room / nest_scratch_bytes(plan), 1)));
}

static uint64_t largest_legal_group(const struct launch_facts *facts,
                                    const struct device_limits *limits)
{
    uint64_t size = MIN(limits->max_group_size, LARGEST_GROUP);
    return facts->group_size_cap ? MIN(size, facts->group_size_cap) : size;
}

static uint64_t largest_group(const struct plan *plan, const struct launch_facts *facts,
                              const struct device_limits *limits)
{
    uint64_t size = MIN(largest_legal_group(facts, limits), threads_with_scratch(plan, limits));
    if (plan->reduction_count)
        size = MIN(size, limits->local_bytes / sizeof(struct partial));
    if (limits->device_class != DEVICE_GPU) {
        uint64_t private_bytes = nest_private_bytes(plan->function);
        size = MIN(size, CPU_GROUP_PRIVATE_BYTES / MAX(private_bytes, 1));
    }
    return size;
}

static void fit_group(const struct device_limits *limits, uint64_t room, uint32_t group[3])
{
    for (unsigned axis = 0; axis < 3; axis++) {
        uint64_t legal = MIN(room, limits->max_group[axis]);
        group[axis] = (uint32_t)MAX(MIN(group[axis], legal), 1);
        room /= group[axis];
    }
}

static void choose_group(const struct plan *plan, const struct launch_facts *facts,
                         const struct device_limits *limits, const uint64_t extents[3],
                         uint32_t group[3])
{
    if (has_threads_clause(plan))
        requested_group(plan, facts->parallel_levels, group);
    else if (limits->takes_turns)
        group[0] = group[1] = group[2] = 1;
    else
        memcpy(group, extents[1] == 1 && extents[2] == 1 ? row_group : usual_group(extents, limits),
               sizeof *usual_groups);
    fit_group(limits, largest_group(plan, facts, limits), group);
}

/* Whether each thread costs memory, so that there should be no more than can run at once. */
static bool wants_few_threads(const struct plan *plan, const struct kernel_variant *variant)
{
    return plan->reduction_count > 0 || nest_needs_scratch(plan->function) ||
           sharing_needs_copies(variant) || sharing_has_bins(variant);
}

/* Such a loop may make each iteration take any time. */
static bool has_inner_loop(const struct plan *plan, const struct kernel_variant *variant)
{
    AIR_EACH_NESTED(value, &plan->function->body)
        if (value->op == AIR_LOOP && !variant_maps(variant, value))
            return true;
    return false;
}

static uint64_t count_waves(const struct plan *plan, const struct kernel_variant *variant,
                            double iterations_each)
{
    return has_inner_loop(plan, variant)
               ? REDUCING_WAVES
               : (uint64_t)MAX(MIN(iterations_each / WAVE_ITERATIONS, REDUCING_WAVES), 1);
}

static uint64_t most_groups(const struct plan *plan, const struct device_limits *limits,
                            const struct kernel_variant *variant, const uint64_t extents[3])
{
    const uint32_t *group = variant->group;
    if (!wants_few_threads(plan, variant) && !variant->blocked)
        return UINT64_MAX;
    uint64_t size = (uint64_t)group[0] * group[1] * group[2];
    uint64_t per_unit = MIN(divide_up(FILLING_THREADS_PER_UNIT, size), FILLING_GROUPS_PER_UNIT);
    per_unit = limits->takes_turns ? STRETCHES_PER_UNIT : per_unit;
    uint64_t groups = MAX(limits->compute_units, 1) * per_unit;
    if (plan->reduction_count && limits->device_class == DEVICE_GPU)
        groups *= count_waves(plan, variant, groups_to_cover(extents, group) / (double)groups);
    if (limits->takes_turns && size == 1 && !has_inner_loop(plan, variant))
        groups = (uint64_t)MIN((double)groups, 1 + groups_to_cover(extents, group) / LEAST_STRETCH);
    return MIN(groups, threads_with_scratch(plan, limits) / size);
}

/* The outer axes get their groups first, which leaves threads their long loops on axis 0. */
static void choose_grid(const struct plan *plan, const struct device_limits *limits,
                        const uint64_t extents[3], struct kernel_shape *shape)
{
    struct kernel_variant *variant = &shape->variant;
    uint64_t room = most_groups(plan, limits, variant, extents);
    variant->strided = wants_few_threads(plan, variant) || variant->blocked;
    for (unsigned axis = 3; axis-- > 0;) {
        /* Kernels see the number of groups as an i32. */
        uint64_t legal = MAX(MIN(limits->max_groups[axis], INT32_MAX), 1);
        uint64_t needed = divide_up(extents[axis], variant->group[axis]);
        uint64_t rounds = divide_up(needed, MIN(room, legal));
        shape->groups[axis] = divide_up(needed, rounds);
        room = MAX(room / shape->groups[axis], 1);
        variant->strided |= rounds > 1;
        /* Leaves room for the threads past the end. */
        variant->wide |= extents[axis] > UINT32_MAX - variant->group[axis];
    }
}

/* The runtime works out the grid of each pass. */
static struct kernel_shape shape_for_merging(const struct launch_facts *facts,
                                             const struct device_limits *limits)
{
    uint32_t size = MIN(row_group[0], MIN(limits->max_group_size, limits->max_group[0]));
    if (facts->group_size_cap)
        size = MIN(size, facts->group_size_cap);
    return (struct kernel_shape){
        .variant = {.group = {size, 1, 1}, .merges = (uint16_t)facts->merges}};
}

/* All levels share axis 0, on which a group counts as one thread. */
static void shape_teams(const struct study *study, struct team_size size,
                        struct kernel_shape *shape)
{
    const struct plan *plan = study->plan;
    struct kernel_variant *variant = &shape->variant;
    uint64_t extents[3];
    for (unsigned level = 0; level < variant->parallel_levels; level++)
        variant->axis_of_level[level] = variant->axis_of_level[level] == NO_AXIS ? NO_AXIS : 0;
    find_extents(plan, variant, extents);
    if (!memchr(variant->axis_of_level, NO_AXIS, variant->parallel_levels))
        sharing_choose_for_teams(plan, variant);
    variant->group[0] = variant->group[1] = variant->group[2] = 1;
    choose_grid(plan, study->limits, extents, shape);
    if (sharing_needs_copies(variant))
        sharing_limit_grid(plan, study->limits, shape);
    shape->groups[1] = variant->strided ? 1 : size.slices;
    variant->blocking.kind = shape->groups[1] > 1 ? BLOCK_SLICES : BLOCK_TEAMS;
    variant->group[0] = size.threads;
    if (has_threads_clause(plan))
        requested_group(plan, 3, variant->group);
    fit_group(study->limits, largest_legal_group(study->facts, study->limits), variant->group);
}

/* Lanes do what teams do with less waiting, but cannot have slices. */
static bool choose_special_shape(const struct plan *plan, const struct launch_facts *facts,
                                 const struct device_limits *limits, const uint64_t extents[3],
                                 struct kernel_shape *shape)
{
    struct study study = {plan, facts, limits, &shape->variant, .extents = extents};
    study_open(&study);
    struct team_size team = teams_choose(&study);
    bool is_blocked = team.slices <= 1 && blocking_choose(&study, shape);
    if (!is_blocked && team.threads > 1)
        shape_teams(&study, team, shape);
    study_close(&study);
    return is_blocked || team.threads > 1;
}

/* For a variant in which the levels that stay loops are marked. */
static void complete_shape(const struct plan *plan, const struct launch_facts *facts,
                           const struct device_limits *limits, struct kernel_shape *shape)
{
    uint64_t extents[3];
    find_extents(plan, &shape->variant, extents);
    if (choose_special_shape(plan, facts, limits, extents, shape))
        return;
    shape->variant.blocked |= limits->takes_turns && !has_threads_clause(plan);
    choose_group(plan, facts, limits, extents, shape->variant.group);
    choose_grid(plan, limits, extents, shape);
    if (sharing_needs_copies(&shape->variant))
        sharing_limit_grid(plan, limits, shape);
}

/* The levels along which iterations meet in accumulators, if each thread could run all of those
   instead, as in the order k-i-j. Otherwise 0. */
static unsigned find_keepable_levels(const struct plan *plan, const struct kernel_variant *variant)
{
    unsigned levels = sharing_find_mixing_levels(plan, variant->parallel_levels);
    for (unsigned i = 0; i < plan->array_count; i++)
        if (plan->arrays[i].is_work)
            return 0;
    bool leaves_any = levels != (1U << variant->parallel_levels) - 1;
    return leaves_any && !(levels & ~variant->full_levels) && !plan->reduction_count &&
                   !plan_has_group_clauses(plan)
               ? levels
               : 0;
}

/* Returns whether that is better. */
static bool keep_levels(const struct plan *plan, const struct launch_facts *facts,
                        const struct device_limits *limits, struct kernel_shape *shape)
{
    unsigned levels = find_keepable_levels(plan, &shape->variant);
    if (!levels)
        return false;
    double threads = 1;
    for (unsigned level = 0; level < facts->parallel_levels; level++) {
        shape->variant.axis_of_level[level] = levels >> level & 1 ? NO_AXIS : 0;
        threads *= levels >> level & 1 ? 1 : (double)plan->counts[level];
    }
    axes_choose(plan, &shape->variant);
    complete_shape(plan, facts, limits, shape);
    return shape->variant.blocking.kind ||
           (!limits->takes_turns &&
            threads >= (double)limits->compute_units * KEEPING_THREADS_PER_UNIT);
}

struct kernel_shape schedule_shape(const struct plan *plan, const struct launch_facts *facts,
                                   const struct device_limits *limits)
{
    if (facts->merges)
        return shape_for_merging(facts, limits);
    struct kernel_shape shape = {
        .variant = {.full_levels = find_full_levels(plan, facts->parallel_levels, true),
                    .parallel_levels = (uint8_t)facts->parallel_levels,
                    .row_steps = facts->row_steps,
                    .arrays_overlap = facts->arrays_overlap,
                    .has_no_empty_loop = !nest_has_empty_loop(plan),
                    .is_part = plan->is_part}};
    struct kernel_shape keeping = shape;
    if (keep_levels(plan, facts, limits, &keeping))
        return keeping;
    axes_choose(plan, &shape.variant);
    sharing_choose(plan, &shape.variant);
    (limits->takes_turns ? sharing_spare_atomics : sharing_choose_bins)(plan, limits,
                                                                        &shape.variant);
    complete_shape(plan, facts, limits, &shape);
    return shape;
}

uint64_t schedule_local_bytes(const struct device_limits *limits)
{
    return MIN(limits->local_bytes, MOST_LOCAL_BYTES);
}

uint64_t schedule_count_groups(const struct kernel_shape *shape)
{
    return shape->groups[0] * shape->groups[1] * shape->groups[2];
}

struct kernel_variant schedule_default_variant(const struct plan *plan)
{
    struct kernel_variant variant = {.full_levels =
                                         find_full_levels(plan, plan->level_count, false),
                                     .parallel_levels = (uint8_t)plan->level_count};
    axes_guess(plan, &variant);
    sharing_guess(plan, &variant);
    variant.strided = wants_few_threads(plan, &variant);
    memcpy(variant.group, plan->level_count == 1 ? row_group : usual_groups[0],
           sizeof variant.group);
    if (plan->has_groups && teams_are_possible(plan, &variant, &schedule_default_limits)) {
        variant.blocking.kind = BLOCK_TEAMS;
        memset(variant.axis_of_level, 0, sizeof variant.axis_of_level);
        memcpy(variant.group, row_group, sizeof variant.group);
        sharing_guess(plan, &variant);
    }
    return variant;
}
