/* Gives a nest the first blocking that its traffic calls for. */
#include "codegen/schedule/blocking/blocking.h"
#include "codegen/schedule/blocking/streams.h"
#include "codegen/schedule/blocking/triangles.h"
#include "codegen/schedule/nest.h"
#include "codegen/schedule/strides.h"

#include <math.h>
#include <sys/param.h>

enum {
    PRODUCT_THREADS = 16, /* along each axis */
    LEAST_DEPTH = 16,     /* shorter inner loops do not repay filling panels */
    /* These are from measurements on a Hopper GPU. */
    STAGE_DEPTH = 8, /* for the largest tiles; smaller ones take twice as many */
    MOST_TOTALS = 64,
    HALF_TILE_COST = 108, /* of an iteration in half such a tile, in percent */
    HALF_STAGE_DEPTH = 16,
    WINDOW_COPIES = 16,
    TALL_WINDOW = 8,
    WINDOW_BYTES = 128, /* of a thread's totals, for those */
    STENCIL_COPIES = 8,
    SECTOR_BYTES = 32,
    WIDEST_SQUARE = 64, /* of floats */
    LEAST_SHARE = 6,    /* of a row, for each of more than two lanes */
    /* Neighbouring sparse rows gather much the same, which one unit's cache then holds. */
    SPARSE_GROUP_SIZE = 1024,
    LEAST_LONG_SHARE = 64, /* for lanes to be doubled where they only add threads */
    LEAST_COLUMNS = 4,     /* side by side, for a warp's loads to fill sectors */
    /* Of groups on long rows, so that the last wave, which leaves units idle, is short. */
    ROW_WAVES = 8,
    MOST_CHEAP_TOTALS = 2,
    /* The host merges a result from each. */
    REDUCING_GROUPS_PER_UNIT = 32,
    /* A copy of the nest for each of many iterations would take too long to compile. */
    MOST_JAMMED_VALUES = 12000,
    /* A CPU device's compiler is slow, and it has few registers. */
    MOST_CPU_COPIES = 4,
};

static bool is_eligible(const struct plan *plan, const struct kernel_variant *variant)
{
    AIR_EACH_NESTED(value, &plan->function->body)
        if (value->op == AIR_PRIVATE || value->op == AIR_ASSERT || value->op == AIR_WORK)
            return false;
    for (unsigned i = 0; i < plan->accumulator_count; i++)
        if (variant->sharing[i])
            return false;
    for (unsigned i = 0; i < plan->reduction_count; i++)
        if (plan->reductions[i].companion_count)
            return false;
    return !variant->arrays_overlap && !plan_has_group_clauses(plan);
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
    return axis < 2 ? howmany(study->extents[axis] + (axis == 0 ? blocking->skew : 0),
                              blocking_tile(blocking, axis))
                    : study->extents[axis];
}

/* That have work. In a triangle, the diagonal cuts about one in each row of them. */
static double count_groups(const struct study *study, const struct blocking *blocking)
{
    double groups = 1;
    for (unsigned axis = 0; axis < 3; axis++)
        groups *= (double)count_tiles(study, blocking, axis);
    if (!study->triangle.level)
        return groups;
    unsigned axis = study->variant->axis_of_level[study->triangle.level];
    double missing = ((double)study->extents[!axis] - blocking_tile(blocking, axis)) / 2;
    return groups * (1 - missing / (double)study->extents[axis]);
}

static bool keeps_busy(const struct study *study, const struct blocking *blocking)
{
    return count_groups(study, blocking) >= study->limits->compute_units;
}

static bool adds_double_products(const struct study *study, const struct air_value *loop)
{
    STUDY_EACH_OWN(value, study, loop)
    {
        if (value->op == AIR_FMUL && value->type == AIR_F64 && (value->flags & AIR_IS_CONTRACT))
            return true;
    }
    return false;
}

/* In iterations, for the compute unit that gets the most tiles. */
static double find_longest_share(const struct study *study, const struct blocking *blocking)
{
    return ceil(count_groups(study, blocking) / MAX(study->limits->compute_units, 1)) *
           blocking_tile(blocking, 0) * blocking_tile(blocking, 1);
}

/* The largest tiles may leave most units idle while the last few run. */
static struct blocking halve_if_more_even(const struct study *study, struct blocking whole)
{
    struct blocking half = whole;
    half.copies[1] /= 2;
    half.depth = HALF_STAGE_DEPTH;
    return find_longest_share(study, &half) * HALF_TILE_COST <
                   find_longest_share(study, &whole) * 100
               ? half
               : whole;
}

/* The largest tile whose totals fit in registers, and of which every unit gets one. */
static struct blocking block_products(const struct study *study, const struct traffic *traffic)
{
    bool has_matrices =
        study->limits->has_fp64_matrices && adds_double_products(study, traffic->loop);
    unsigned totals = MAX(traffic->loop->operand_count - 1, 1);
    struct blocking best = {0};
    for (uint16_t copies = 2; copies <= 8; copies *= 2) {
        uint16_t run = MIN(copies, AIR_WIDE_BYTES / traffic->widest);
        struct blocking next = {has_matrices ? BLOCK_MATRICES : BLOCK_PRODUCTS,
                                .threads = {PRODUCT_THREADS, PRODUCT_THREADS},
                                .copies = {copies, copies},
                                .run = {has_matrices ? 2 : run, has_matrices ? 1 : run},
                                .lanes = 1,
                                .depth = STAGE_DEPTH * (copies == 8 ? 1 : 2)};
        if (!fits(study, &next) ||
            (best.kind && (!keeps_busy(study, &next) || totals * copies * copies > MOST_TOTALS)))
            break;
        best = next;
    }
    return best.copies[1] == 8 ? halve_if_more_even(study, best) : best;
}

static struct blocking block_windows(const struct study *study, uint16_t most_copies)
{
    struct blocking best = {0};
    for (uint16_t copies = 2; copies <= most_copies; copies *= 2) {
        struct blocking next = {
            BLOCK_WINDOWS, {2 * WARP, 2},
            {1, copies},   {1, copies},
            .lanes = 1,    .skew = study->plan->reduction_count ? 0 : streams_find_skew(study)};
        if (!fits(study, &next) || !keeps_busy(study, &next))
            break;
        best = next;
    }
    return best;
}

/* Two groups share each sector at the edge of a square whose rows are not aligned. The fewer groups
   run at once, the closer in time they write it; but each thread has fewer loads in flight. */
static uint16_t count_square_rows(const struct study *study, const struct traffic *traffic,
                                  uint16_t side)
{
    if (side == WARP || study->limits->takes_turns || study->plan->reduction_count)
        return USUAL_GROUP_SIZE / WARP;
    bool is_aligned = study->extents[0] * traffic->widest % SECTOR_BYTES == 0;
    unsigned threads = (is_aligned ? 2 : 4) * USUAL_GROUP_SIZE;
    while (threads > MAX(study_largest_group(study), USUAL_GROUP_SIZE))
        threads /= 2;
    return (uint16_t)(threads / WARP);
}

static struct blocking block_transposes(const struct study *study, const struct traffic *traffic)
{
    struct blocking best = {0};
    for (uint16_t side = WARP;
         side * traffic->widest * traffic->along_axis_1 <= WIDEST_SQUARE * sizeof(float) ||
         side == WARP;
         side *= 2) {
        uint16_t rows = count_square_rows(study, traffic, side);
        struct blocking next = {
            BLOCK_TRANSPOSES, {WARP, rows}, {side / WARP, side / rows}, {1, 1}, .lanes = 1};
        if (!fits(study, &next))
            break;
        best = next;
    }
    return best;
}

/* Of all the inner loops together. */
struct carried_totals {
    unsigned count;
    bool has_order;
};

/* More lanes than a warp take a second round to merge. For ordered totals that costs more than a
   shorter last wave saves, and for many totals local memory may have no room. */
static bool merges_cheaply(struct carried_totals totals)
{
    return !totals.has_order && totals.count <= MOST_CHEAP_TOTALS;
}

/* Lanes make loads neighbours, or make threads where the nest has too few. Where loads are
   neighbours along axis 0 already, those threads stay side by side. */
static struct blocking block_lanes(const struct study *study, const struct traffic *traffic,
                                   struct carried_totals totals)
{
    uint64_t count = study_estimate_count(study, traffic->loop);
    bool has_columns = traffic->along_axis_0 > traffic->along_loop;
    bool has_rows = traffic->along_loop > traffic->along_axis_0;
    unsigned waves = has_rows && merges_cheaply(totals) ? ROW_WAVES : 1;
    uint16_t lanes = 1;
    while (has_rows && lanes < WARP && (lanes > 1 ? 2 * lanes : 1) * (uint64_t)LEAST_SHARE <= count)
        lanes *= 2;
    while (study_rows(study) * lanes < waves * study_busy_threads(study) &&
           lanes < USUAL_GROUP_SIZE / (has_columns ? LEAST_COLUMNS : 1) &&
           lanes * (uint64_t)LEAST_LONG_SHARE <= count)
        lanes *= 2;
    bool is_sparse = air_enclosing_loop(air_operand(traffic->loop, 0)) &&
                     study_rows(study) * lanes >= study_busy_threads(study) &&
                     study_largest_group(study) >= SPARSE_GROUP_SIZE;
    struct blocking blocking = {BLOCK_LANES,
                                {(is_sparse ? SPARSE_GROUP_SIZE : USUAL_GROUP_SIZE) / lanes, 1},
                                {1, 1},
                                {1, 1},
                                .lanes = lanes};
    while (!fits(study, &blocking) && blocking.threads[0] > 1)
        blocking.threads[0] /= 2;
    blocking.lanes_are_apart = has_columns || traffic->along_loop == 0;
    return lanes > 1 && fits(study, &blocking) ? blocking : (struct blocking){0};
}

/* The spare lanes would stand idle in any other loop. */
static bool all_loops_fold(const struct study *study, struct carried_totals *totals)
{
    AIR_EACH_NESTED(loop, &study->plan->function->body) {
        if (!study_is_inner_loop(study, loop))
            continue;
        const struct folds *folds = study_only_folds(study, loop);
        if (!folds)
            return false;
        totals->count += folds->count;
        totals->has_order |= folds->has_order;
    }
    return true;
}

static struct blocking block_for_loop(const struct study *study, const struct air_value *loop)
{
    struct traffic traffic = study_traffic(study, loop);
    uint64_t count = study_count(study, loop);
    struct blocking blocking = {0};
    if (traffic.one_sided[0] && traffic.one_sided[1] && count >= LEAST_DEPTH)
        blocking = block_products(study, &traffic);
    if (!blocking.kind && traffic.sliding && count > 1)
        blocking = block_windows(study, count < TALL_WINDOW ? WINDOW_COPIES
                                                            : WINDOW_BYTES / traffic.widest);
    struct carried_totals totals = {0};
    if (!blocking.kind && !study->limits->takes_turns && all_loops_fold(study, &totals))
        blocking = block_lanes(study, &traffic, totals);
    return blocking;
}

/* Whether it loads several elements of one array, which its neighbours then load too. */
static bool is_stencil(const struct study *study)
{
    unsigned *loads = air_allocate(study->arena, study->plan->function->value_count, sizeof *loads);
    AIR_EACH_NESTED(load, &study->nest->body)
        if (load->op == AIR_LOAD && load->block == load->block->body->first &&
            stride_is_near(stride_of_access(study->strides[0], load)) &&
            stride_of_access(study->strides[1], load) > 0 && ++loads[air_operand(load, 0)->id] > 2)
            return true;
    return false;
}

static struct blocking block_without_loops(const struct study *study)
{
    struct traffic traffic = study_traffic(study, NULL);
    if (traffic.along_axis_1)
        return block_transposes(study, &traffic);
    if (study->limits->takes_turns)
        return (struct blocking){0};
    /* The default walk of a nest with reductions shares as much through the cache. */
    if (is_stencil(study))
        return study->plan->reduction_count ? (struct blocking){0}
                                            : block_windows(study, STENCIL_COPIES);
    struct blocking streams = streams_choose(study);
    return streams.kind && fits(study, &streams) && keeps_busy(study, &streams)
               ? streams
               : (struct blocking){0};
}

/* A loop behind a branch would be run for each copy by itself. */
static struct blocking find_blocking(const struct study *study)
{
    struct blocking blocking = {0};
    bool has_loops = false;
    AIR_EACH_NESTED(loop, &study->plan->function->body) {
        has_loops |= study_is_inner_loop(study, loop);
        if (!blocking.kind && study_is_inner_loop(study, loop) && nest_is_unconditional(loop))
            blocking = block_for_loop(study, loop);
    }
    return has_loops ? blocking : block_without_loops(study);
}

/* With reductions, a group walks over several tiles of the first two axes. */
static bool choose_grid(const struct study *study, const struct blocking *blocking,
                        uint64_t groups[3])
{
    uint64_t room = study->plan->reduction_count
                        ? (uint64_t)study->limits->compute_units * REDUCING_GROUPS_PER_UNIT
                        : UINT64_MAX;
    for (unsigned step = 0; step < 3; step++) {
        unsigned axis = (step + 2) % 3;
        uint64_t tiles = count_tiles(study, blocking, axis);
        if (tiles > MIN(study->limits->max_groups[axis], INT32_MAX) || (axis == 2 && tiles > room))
            return false;
        groups[axis] = tiles > room ? howmany(tiles, howmany(tiles, room)) : tiles;
        room /= study->plan->reduction_count ? groups[axis] : 1;
    }
    return true;
}

/* The other kinds load what depends on both positions, which in a triangle may not exist. */
static bool choose_for_box(const struct study *study, struct kernel_shape *shape)
{
    struct blocking blocking = find_blocking(study);
    if (study->triangle.level && blocking.kind != BLOCK_PRODUCTS && blocking.kind != BLOCK_MATRICES)
        return false;
    blocking.triangle = study->triangle;
    unsigned size = blocking.threads[0] * blocking.threads[1] * blocking.lanes;
    if (!blocking.kind || size > study_largest_group(study) ||
        (study->plan->reduction_count && study->limits->local_bytes < 2 * TREE_LOCAL_BYTES) ||
        !choose_grid(study, &blocking, shape->groups))
        return false;
    for (unsigned axis = 0; axis < 3; axis++)
        shape->variant.group[axis] = axis == 0 ? size : 1;
    shape->variant.blocking = blocking;
    return true;
}

static bool choose_for_triangle(const struct study *study, struct kernel_shape *shape)
{
    struct triangle triangle = triangle_find(study);
    for (int shifts = 0; triangle.level && shifts < 2; shifts++) {
        uint64_t extents[3];
        triangle.is_shifted = shifts;
        struct study box = triangle_study(study, triangle, extents);
        if (choose_for_box(&box, shape))
            return true;
    }
    return false;
}

bool blocking_choose(const struct study *study, struct kernel_shape *shape)
{
    if (!is_eligible(study->plan, study->variant) ||
        MAX(study->extents[0], study->extents[1]) > INT32_MAX)
        return false;
    uint32_t all = (1U << study->variant->parallel_levels) - 1;
    return (study->variant->full_levels & all) == all ? choose_for_box(study, shape)
                                                      : choose_for_triangle(study, shape);
}
