/* Looks at how the loads of a nest move along the two first axes and along its inner loops. */
#include "codegen/schedule/blocking/blocking.h"
#include "codegen/schedule/blocking/folds.h"
#include "codegen/schedule/blocking/strides.h"
#include "codegen/schedule/nest.h"
#include "codegen/schedule/sharing.h"

#include <sys/param.h>

enum {
    GROUP_SIZE = 256,
    PRODUCT_THREADS = 16, /* along each axis */
    LEAST_DEPTH = 16,     /* shorter inner loops do not repay filling panels */
    WARP = 32,
    VECTOR_BYTES = 16,
    /* These are from measurements on a Hopper GPU. */
    BUSY_THREADS_PER_UNIT = 2048,
    STAGE_DEPTH = 8, /* for the largest tiles; smaller ones take twice as many */
    MOST_TOTALS = 64,
    MOST_WINDOW_COPIES = 16,
    STENCIL_COPIES = 4,
    WIDEST_SQUARE = 64,    /* of floats */
    LEAST_SHARE = 6,       /* of a row, for lanes to be doubled */
    LEAST_LONG_SHARE = 64, /* the same where they only add threads */
    MATH_VALUES = 64,      /* what a function of <math.h> counts as */
    /* A copy of the nest for each of many iterations would take too long to compile. */
    MOST_JAMMED_VALUES = 12000,
    /* A CPU device's compiler is slow, and it has few registers. */
    MOST_CPU_COPIES = 4,
};

struct study {
    const struct plan *plan;
    const struct device_limits *limits;
    const uint64_t *extents;
    struct air_function *arena;
    const struct air_value *level; /* the innermost that is spread over threads */
    const unsigned *strides[2];
    unsigned size; /* of the nest, in values */
};

/* What the loads directly in one loop do. */
struct traffic {
    const struct air_value *loop;
    unsigned one_sided[2]; /* how many move with the loop and that axis alone */
    unsigned sliding;      /* move alike with axis 1 and this loop or the one around it */
    unsigned along_loop, along_axis_0, along_axis_1; /* are near only that way */
    unsigned widest; /* of the values that it loads or carries, in bytes */
};

static bool is_eligible(const struct plan *plan, const struct kernel_variant *variant)
{
    AIR_EACH_NESTED(value, &plan->function->body)
        if (value->op == AIR_PRIVATE || value->op == AIR_ASSERT || value->op == AIR_WORK)
            return false;
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        if (variant->sharing[i])
            return false;
    uint32_t all = (1U << variant->parallel_levels) - 1;
    return plan->reduction_count == 0 && !variant->arrays_overlap &&
           (variant->full_levels & all) == all &&
           !(plan->threads[0] | plan->threads[1] | plan->threads[2]);
}

/* 0 if only the device can tell. */
static uint64_t count_of(const struct study *study, const struct air_value *loop)
{
    const struct air_value *count = air_operand(loop, 0);
    if (!air_loop_is_counted(loop) || air_loop_has_break(loop))
        return 0;
    return count->op == AIR_CONST      ? count->number
           : air_enclosing_loop(count) ? 0
                                       : study->plan->values[count->id];
}

static const unsigned *strides_along(const struct study *study, const struct air_value *loop)
{
    return strides_find(study->plan->function, loop ? air_loop_index(loop) : NULL, NULL,
                        study->arena);
}

static void count_load(struct traffic *traffic, const unsigned along[2], unsigned inner,
                       unsigned outer)
{
    for (unsigned axis = 0; axis < 2; axis++)
        traffic->one_sided[axis] += inner && along[axis] && !along[!axis];
    traffic->sliding += along[0] && along[1] && (along[1] == inner || along[1] == outer);
    traffic->along_loop += stride_is_near(inner) && along[0] > STRIDE_NEAR;
    traffic->along_axis_0 += stride_is_near(along[0]) && inner > STRIDE_NEAR;
    traffic->along_axis_1 += stride_is_near(along[1]) && along[0] > STRIDE_NEAR;
}

static struct traffic measure(const struct study *study, const struct air_value *loop)
{
    struct traffic traffic = {loop, .widest = sizeof(float)};
    const struct air_value *around = air_enclosing_loop(loop);
    const unsigned *inner = strides_along(study, loop);
    const unsigned *outer =
        strides_along(study, around && !(around->flags & AIR_IS_LEVEL) ? around : NULL);
    AIR_EACH_BLOCK(block, &loop->body)
        AIR_EACH_VALUE(value, block) {
            if (value->type == AIR_F64 ||
                (value->type == AIR_I64 && value->op == AIR_ARG && value != air_loop_index(loop)))
                traffic.widest = sizeof(double);
            if (value->op == AIR_LOAD)
                count_load(&traffic,
                           (unsigned[]){stride_of_access(study->strides[0], value),
                                        stride_of_access(study->strides[1], value)},
                           stride_of_access(inner, value), stride_of_access(outer, value));
        }
    return traffic;
}

static bool fits(const struct study *study, const struct blocking *blocking)
{
    unsigned copies = blocking->copies[0] * blocking->copies[1];
    bool is_cpu = study->limits->device_class == DEVICE_CPU;
    return blocking_tile(blocking, 0) <= study->extents[0] &&
           blocking_tile(blocking, 1) <= study->extents[1] &&
           copies * study->size <= MOST_JAMMED_VALUES &&
           !(is_cpu && MAX(blocking->copies[0], blocking->copies[1]) > MOST_CPU_COPIES);
}

static uint64_t count_tiles(const struct study *study, const struct blocking *blocking,
                            unsigned axis)
{
    return axis < 2 ? howmany(study->extents[axis], blocking_tile(blocking, axis))
                    : study->extents[axis];
}

static bool keeps_busy(const struct study *study, const struct blocking *blocking)
{
    double groups = 1;
    for (unsigned axis = 0; axis < 3; axis++)
        groups *= (double)count_tiles(study, blocking, axis);
    return groups >= study->limits->compute_units;
}

static bool adds_double_products(const struct air_value *loop)
{
    AIR_EACH_VALUE(value, loop->body.first)
        if (value->op == AIR_FMUL && value->type == AIR_F64 && (value->flags & AIR_IS_CONTRACT))
            return true;
    return false;
}

/* The largest tile whose totals fit in registers, and of which every unit gets one. */
static struct blocking block_products(const struct study *study, const struct traffic *traffic)
{
    bool has_matrices = study->limits->has_fp64_matrices && adds_double_products(traffic->loop);
    unsigned totals = MAX(traffic->loop->operand_count - 1, 1);
    struct blocking best = {0};
    for (uint16_t copies = 2; copies <= 8; copies *= 2) {
        uint16_t run = MIN(copies, VECTOR_BYTES / traffic->widest);
        struct blocking next = {BLOCK_PRODUCTS,
                                1,
                                STAGE_DEPTH * (copies == 8 ? 1 : 2),
                                {PRODUCT_THREADS, PRODUCT_THREADS},
                                {copies, copies},
                                {run, run}};
        if (has_matrices)
            next = (struct blocking){BLOCK_MATRICES,   1,
                                     next.depth,       {PRODUCT_THREADS, PRODUCT_THREADS},
                                     {copies, copies}, {2, 1}};
        if (!fits(study, &next) ||
            (best.kind && (!keeps_busy(study, &next) || totals * copies * copies > MOST_TOTALS)))
            break;
        best = next;
    }
    return best;
}

static struct blocking block_windows(const struct study *study, uint16_t most_copies)
{
    struct blocking best = {0};
    for (uint16_t copies = 2; copies <= most_copies; copies *= 2) {
        struct blocking next = {BLOCK_WINDOWS, 1, 0, {2 * WARP, 2}, {1, copies}, {1, copies}};
        if (!fits(study, &next) || !keeps_busy(study, &next))
            break;
        best = next;
    }
    return best;
}

static struct blocking block_transposes(const struct study *study, const struct traffic *traffic)
{
    struct blocking best = {0};
    for (uint16_t side = WARP;
         side * traffic->widest * traffic->along_axis_1 <= WIDEST_SQUARE * sizeof(float) ||
         side == WARP;
         side *= 2) {
        struct blocking next = {BLOCK_TRANSPOSES,
                                1,
                                0,
                                {WARP, GROUP_SIZE / WARP},
                                {side / WARP, side * WARP / GROUP_SIZE},
                                {1, 1}};
        if (!fits(study, &next))
            break;
        best = next;
    }
    return best;
}

/* For rows of uneven length, their average: the bytes that a load may reach, over its own. */
static uint64_t estimate_count(const struct study *study, const struct air_value *loop)
{
    uint64_t rows = study->extents[0] * study->extents[1] * study->extents[2], most = 0;
    if (!air_enclosing_loop(air_operand(loop, 0)))
        return count_of(study, loop);
    const unsigned *strides = strides_along(study, loop);
    AIR_EACH_VALUE(load, loop->body.first) {
        const struct plan_array *array =
            load->op == AIR_LOAD ? plan_array_of(study->plan, load) : NULL;
        for (unsigned i = 0;
             array && i < array->touch_count && stride_is_near(stride_of_access(strides, load));
             i++)
            most = MAX(most, (array->touches[i].end - array->touches[i].begin) /
                                 stride_of_access(strides, load) / rows);
    }
    return most;
}

/* Lanes make loads neighbours, or make threads where the nest has too few. */
static struct blocking block_lanes(const struct study *study, const struct traffic *traffic)
{
    uint64_t count = estimate_count(study, traffic->loop);
    double rows = (double)study->extents[0] * (double)study->extents[1] * (double)study->extents[2];
    double busy = (double)study->limits->compute_units * BUSY_THREADS_PER_UNIT;
    uint16_t lanes = 1;
    while (traffic->along_loop > traffic->along_axis_0 && lanes < WARP &&
           lanes * (uint64_t)LEAST_SHARE <= count)
        lanes *= 2;
    while (rows * lanes < busy && lanes < GROUP_SIZE && lanes * (uint64_t)LEAST_LONG_SHARE <= count)
        lanes *= 2;
    struct blocking blocking = {BLOCK_LANES, lanes, 0, {GROUP_SIZE / lanes, 1}, {1, 1}, {1, 1}};
    while (!fits(study, &blocking) && blocking.threads[0] > 1)
        blocking.threads[0] /= 2;
    return lanes > 1 && fits(study, &blocking) ? blocking : (struct blocking){0};
}

/* Such as `y[i] += ...`, which will be kept in a register. */
static bool adds_to_one_element(const struct air_value *store, const unsigned *strides)
{
    const struct air_value *sum = air_operand(store, 2);
    if (stride_of_access(strides, store) > 0 || (store->flags & AIR_IS_ATOMIC) ||
        store->number < sizeof(float) ||
        (sum->op != AIR_FADD && sum->op != AIR_FSUB && sum->op != AIR_ADD))
        return false;
    for (unsigned i = 0; i < 2; i++)
        if (air_operand(sum, i)->op == AIR_LOAD &&
            air_operand(air_operand(sum, i), 0) == air_operand(store, 0))
            return true;
    return false;
}

static bool only_folds(const struct study *study, const struct air_value *loop)
{
    if (loop->operand_count > 1)
        return folds_find(study->plan->function, loop, study->arena);
    const unsigned *strides = strides_along(study, loop);
    unsigned stores = 0, accesses = 0;
    const struct air_value *region = NULL;
    AIR_EACH_NESTED(value, &loop->body)
        if (value->op == AIR_LOOP ||
            (value->op == AIR_STORE && (stores++ || !adds_to_one_element(value, strides))))
            return false;
        else if (value->op == AIR_STORE)
            region = air_operand(value, 0);
    AIR_EACH_NESTED(value, &loop->body)
        accesses += air_is_access(value) && air_operand(value, 0) == region;
    return accesses == 2 && loop_is_straight(loop) && !(loop->flags & AIR_IS_SEQ);
}

/* The spare lanes would stand idle in any other loop. */
static bool all_loops_fold(const struct study *study)
{
    AIR_EACH_NESTED(loop, &study->level->body)
        if (loop->op == AIR_LOOP && !only_folds(study, loop))
            return false;
    return true;
}

static struct blocking block_for_loop(const struct study *study, const struct air_value *loop)
{
    struct traffic traffic = measure(study, loop);
    uint64_t count = count_of(study, loop);
    struct blocking blocking = {0};
    if (traffic.one_sided[0] && traffic.one_sided[1] && count >= LEAST_DEPTH)
        blocking = block_products(study, &traffic);
    if (!blocking.kind && traffic.sliding && count > 1)
        blocking = block_windows(study, MOST_WINDOW_COPIES);
    if (!blocking.kind && all_loops_fold(study))
        blocking = block_lanes(study, &traffic);
    return blocking;
}

/* A loop behind a branch would be run for each copy by itself. */
static bool is_unconditional(const struct study *study, const struct air_value *loop)
{
    for (; loop != study->level; loop = air_enclosing_loop(loop))
        if (loop->block != loop->block->body->first)
            return false;
    return true;
}

/* Whether it loads several elements of one array, which its neighbours then load too. */
static bool is_stencil(const struct study *study)
{
    unsigned *loads = air_allocate(study->arena, study->plan->function->value_count, sizeof *loads);
    AIR_EACH_VALUE(load, study->level->body.first)
        if (load->op == AIR_LOAD && stride_is_near(stride_of_access(study->strides[0], load)) &&
            stride_of_access(study->strides[1], load) > 0 && ++loads[air_operand(load, 0)->id] > 2)
            return true;
    return false;
}

static struct blocking find_blocking(const struct study *study)
{
    struct blocking blocking = {0};
    bool has_loops = false;
    AIR_EACH_NESTED(loop, &study->level->body) {
        has_loops |= loop->op == AIR_LOOP;
        if (!blocking.kind && loop->op == AIR_LOOP && is_unconditional(study, loop))
            blocking = block_for_loop(study, loop);
    }
    struct traffic traffic = measure(study, study->level);
    if (!has_loops && traffic.along_axis_1)
        return block_transposes(study, &traffic);
    if (!has_loops && is_stencil(study))
        return block_windows(study, STENCIL_COPIES);
    return blocking;
}

static struct blocking study_nest(struct study *study, const struct kernel_variant *variant)
{
    const struct air_function *function = study->plan->function;
    study->arena = air_function_new("");
    study->level = nest_level_loop(function, variant->parallel_levels - 1U);
    study->strides[0] = study->strides[1] = strides_along(study, NULL);
    for (unsigned level = 0; level < variant->parallel_levels; level++)
        if (variant->axis_of_level[level] < 2)
            study->strides[variant->axis_of_level[level]] =
                strides_along(study, nest_level_loop(function, level));
    AIR_EACH_NESTED(value, &air_outer_loop(function)->body)
        study->size += value->op == AIR_MATH || value->op == AIR_COMPLEX ? MATH_VALUES : 1;
    struct blocking blocking = find_blocking(study);
    air_function_free(study->arena);
    return blocking;
}

bool blocking_choose(const struct plan *plan, const struct launch_facts *facts,
                     const struct device_limits *limits, const uint64_t extents[3],
                     struct kernel_shape *shape)
{
    if (!is_eligible(plan, &shape->variant) || MAX(extents[0], extents[1]) > INT32_MAX)
        return false;
    struct study study = {plan, limits, extents, .arena = NULL};
    struct blocking blocking = study_nest(&study, &shape->variant);
    unsigned size = blocking.threads[0] * blocking.threads[1] * blocking.lanes;
    if (!blocking.kind || size > MIN(limits->max_group_size, limits->max_group[0]) ||
        (facts->group_size_cap && size > facts->group_size_cap))
        return false;
    for (unsigned axis = 0; axis < 3; axis++)
        if (count_tiles(&study, &blocking, axis) > MIN(limits->max_groups[axis], INT32_MAX))
            return false;
    for (unsigned axis = 0; axis < 3; axis++) {
        shape->groups[axis] = count_tiles(&study, &blocking, axis);
        shape->variant.group[axis] = axis == 0 ? size : 1;
    }
    shape->variant.blocking = blocking;
    return true;
}
