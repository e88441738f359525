/* A row's deficit is how much shorter it is than the longest. */
#include "codegen/schedule/blocking/triangles.h"

#include "codegen/schedule/blocking/blocking.h"
#include "codegen/schedule/blocking/slopes.h"
#include "codegen/schedule/nest.h"
#include "codegen/schedule/strides.h"

#include <sys/param.h>

static unsigned row_axis(const struct kernel_variant *variant, struct triangle triangle)
{
    return !variant->axis_of_level[triangle.level];
}

static struct levels find_levels(const struct kernel_variant *variant, struct triangle triangle)
{
    unsigned row = 0;
    while (row < triangle.level && variant->axis_of_level[row] != row_axis(variant, triangle))
        row++;
    return (struct levels){row, triangle.level};
}

/* ---- Finding one ---- */

static bool changes_once_at_most(const struct plan *plan, const struct air_value *test,
                                 struct levels levels)
{
    bool is_signed = test->op == AIR_SLT || test->op == AIR_SLE;
    uint64_t brink = is_signed ? UINT64_C(1) << 63 : 0;
    return (is_signed || test->op == AIR_ULT || test->op == AIR_ULE) &&
           slopes_are_steady(plan, air_operand(test, 0), levels, brink) &&
           slopes_are_steady(plan, air_operand(test, 1), levels, brink);
}

/* What a count is, unless it is 0 from some row on or up to some row. */
static const struct air_value *find_length(const struct plan *plan, const struct air_value *count,
                                           struct levels levels)
{
    if (!air_enclosing_loop(count))
        return count;
    if ((count->op == AIR_SMAX || count->op == AIR_UMAX) &&
        air_is_constant(air_operand(count, 1), 0))
        return air_operand(count, 0);
    bool is_cut = count->op == AIR_SELECT && air_is_constant(air_operand(count, 2), 0) &&
                  changes_once_at_most(plan, air_operand(count, 0), levels);
    return is_cut ? air_operand(count, 1) : count;
}

/* 1 or -1 if a loop's count changes by that from row to row, between its level's bound and 0.
   Otherwise 0. Given its form, the rows on either side of where it reaches 0 settle that. */
static int find_growth(const struct plan *plan, const struct air_value *loop, struct levels levels)
{
    const struct air_value *count = air_operand(loop, 0),
                           *length = find_length(plan, count, levels);
    uint64_t slope = slopes_of(length, levels).row;
    if (slope == 0 || !slopes_are_steady(plan, length, levels, UINT64_C(1) << 63) ||
        !nest_is_unconditional(loop) || air_loop_has_break(loop))
        return 0;
    uint64_t last_row = plan->counts[levels.row] - 1, longest = plan->counts[levels.column];
    const uint64_t deficits[] = {0, longest - 1, longest + 1};
    for (unsigned i = 0; i < sizeof deficits / sizeof *deficits; i++) {
        uint64_t deficit = MIN(deficits[i], last_row);
        if (slopes_evaluate(plan, count, slope == 1 ? last_row - deficit : deficit) !=
            longest - MIN(deficit, longest))
            return 0;
    }
    return slope == 1 ? 1 : -1;
}

/* The only one that is not full, if it lies along axis 0 or 1. Otherwise 0. */
static uint16_t find_uneven_level(const struct kernel_variant *variant)
{
    uint32_t uneven = ((1U << variant->parallel_levels) - 1) & ~variant->full_levels;
    uint16_t level = (uint16_t)__builtin_ctz(uneven);
    return uneven == 1U << level && variant->axis_of_level[level] < 2 ? level : 0;
}

struct triangle triangle_find(const struct study *study)
{
    struct triangle triangle = {.level = find_uneven_level(study->variant)};
    if (!triangle.level || study->variant->is_part || study->plan->reduction_count)
        return (struct triangle){0};
    struct levels levels = find_levels(study->variant, triangle);
    if (levels.row == levels.column)
        return (struct triangle){0};
    AIR_EACH_NESTED(loop, &study->nest->body) {
        if (!nest_is_level_loop(loop, levels.column))
            continue;
        int growth = find_growth(study->plan, loop, levels);
        if (growth == 0 || growth == -triangle.growth)
            return (struct triangle){0};
        triangle.growth = (int8_t)growth;
    }
    return triangle;
}

/* Whether a value is the same all down a column of a box with shifted rows, as their counter is.
   Being unconditional, it is also computed in the longest row. */
static bool follows_column(const struct air_value *value, struct levels levels, int growth)
{
    const struct air_value *loop = air_enclosing_loop(value);
    if (!loop || !nest_is_level_loop(loop, levels.column) || value->block != loop->body.first)
        return false;
    struct slopes slopes = slopes_of(value, levels);
    return slopes.are_known && slopes.column &&
           slopes.row == (growth > 0 ? -slopes.column : slopes.column);
}

struct study triangle_study(const struct study *study, struct triangle triangle,
                            uint64_t extents[3])
{
    struct study box = *study;
    box.triangle = triangle;
    box.extents = extents;
    unsigned axis = row_axis(study->variant, triangle);
    for (unsigned i = 0; i < 3; i++)
        extents[i] = MIN(study->extents[i], i == axis ? study->extents[!axis] : UINT64_MAX);
    if (!triangle.is_shifted)
        return box;
    const struct air_function *function = study->plan->function;
    struct levels levels = find_levels(study->variant, triangle);
    bool *is_still = air_allocate(study->arena, function->value_count, sizeof *is_still);
    AIR_EACH_NESTED(value, &study->nest->body)
        is_still[value->id] = follows_column(value, levels, triangle.growth);
    box.strides[axis] = strides_find(
        function, air_loop_index(nest_level_loop(function, levels.row)), is_still, study->arena);
    return box;
}

/* ---- In the kernel ---- */

struct air_value *triangle_box_extent(const struct draft *draft, struct air_builder *builder,
                                      unsigned axis)
{
    struct triangle triangle = draft->variant->blocking.triangle;
    struct air_value *extent = draft_axis_extent(draft, builder, axis, AIR_I64);
    if (triangle.level && axis == row_axis(draft->variant, triangle))
        extent = air_binary(builder, AIR_UMIN, extent,
                            draft_axis_extent(draft, builder, !axis, AIR_I64));
    return air_resize(builder, AIR_I32, false, extent);
}

/* Of the row at a position in the box, and with the type of that. */
static struct air_value *build_deficit(const struct draft *draft, struct air_builder *builder,
                                       struct air_value *position)
{
    struct triangle triangle = draft->variant->blocking.triangle;
    if (triangle.growth < 0)
        return position;
    struct air_value *rows =
        triangle_box_extent(draft, builder, row_axis(draft->variant, triangle));
    rows = air_resize(builder, position->type, false, rows);
    return air_binary(builder, AIR_SUB, air_binary_constant(builder, AIR_SUB, rows, 1), position);
}

static void take_from_longest_row(struct draft *draft, struct levels levels,
                                  struct air_value *longest, struct air_value *column)
{
    AIR_EACH_NESTED(value, &draft->function->body)
        if (follows_column(value, levels, draft->variant->blocking.triangle.growth)) {
            struct air_builder builder = air_before(draft->function, value);
            air_replace(value, slopes_rebuild(&builder, value, longest, column, levels));
        }
}

void triangle_place(struct draft *draft, struct air_builder *builder, struct air_value **indexes)
{
    struct triangle triangle = draft->variant->blocking.triangle;
    struct levels levels = find_levels(draft->variant, triangle);
    struct air_value *deficit = build_deficit(draft, builder, indexes[levels.row]);
    struct air_value *longest = air_constant(draft->function, AIR_I64, 0);
    if (triangle.growth > 0) {
        struct air_value *rows = air_resize(builder, AIR_I64, false, draft->bounds[levels.row]);
        longest = air_binary_constant(builder, AIR_SUB, rows, 1);
        struct air_value *empty_rows =
            air_binary(builder, AIR_SUB, longest,
                       build_deficit(draft, builder, air_constant(draft->function, AIR_I64, 0)));
        indexes[levels.row] = air_binary(builder, AIR_ADD, indexes[levels.row], empty_rows);
    }
    if (!triangle.is_shifted)
        return;
    take_from_longest_row(draft, levels, longest, indexes[levels.column]);
    indexes[levels.column] = air_binary(builder, AIR_SUB, indexes[levels.column], deficit);
}

struct air_value *triangle_has(const struct draft *draft, struct air_builder *builder,
                               struct air_value *const positions[2])
{
    struct triangle triangle = draft->variant->blocking.triangle;
    unsigned axis = row_axis(draft->variant, triangle);
    struct air_value *deficit = build_deficit(draft, builder, positions[axis]);
    if (triangle.is_shifted)
        return air_binary(builder, AIR_ULE, deficit, positions[!axis]);
    return air_binary(
        builder, AIR_ULT, positions[!axis],
        air_binary(builder, AIR_SUB, triangle_box_extent(draft, builder, !axis), deficit));
}

struct air_value *triangle_meets_tile(const struct draft *draft, struct air_builder *builder,
                                      struct air_value *const origins[2])
{
    const struct blocking *blocking = &draft->variant->blocking;
    struct air_value *corner[2];
    for (unsigned axis = 0; axis < 2; axis++) {
        bool is_last = axis == row_axis(draft->variant, blocking->triangle)
                           ? blocking->triangle.growth > 0
                           : blocking->triangle.is_shifted;
        corner[axis] = air_binary_constant(builder, AIR_ADD, origins[axis],
                                           is_last ? blocking_tile(blocking, axis) - 1 : 0);
    }
    return triangle_has(draft, builder, corner);
}
