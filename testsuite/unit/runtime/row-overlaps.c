/* The sweep over a plan's rows, against a comparison of every pair. */
#include "libgomp-offload/row-overlaps.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <sys/param.h>

enum { LEVELS = 2, MOST_ROWS = 7, TRIALS = 20000 };

static struct plan_array arrays[] = {{.has_rows = true}, {.has_rows = true}};

static struct plan_row random_row(uint64_t least_begin)
{
    struct plan_row row = {.begin = least_begin + pick(0, 12),
                           .path = pick(0, 1),
                           .iteration = pick(PLAN_ANY_ITERATION, 1),
                           .array = &arrays[!pick(0, 4)],
                           .writes = pick(0, 1)};
    row.end = row.begin + pick(1, 16);
    row.held = !row.writes && !pick(0, 5);
    row.fragile = row.held && pick(0, 1);
    return row;
}

static bool clash(const struct plan_row *write, const struct plan_row *other)
{
    return write != other && write->writes && write->begin < other->end &&
           other->begin < write->end;
}

static unsigned levels_left_by(const struct plan_row *write, const struct plan_row *other)
{
    if (!clash(write, other))
        return LEVELS;
    if (write->array == other->array && write->path == other->path)
        return other->fragile ? 0 : LEVELS;
    return !other->held && write->iteration == other->iteration &&
           write->iteration != PLAN_ANY_ITERATION;
}

/* Rows of one pointer from different iterations may cost level 0, which is safe. */
static void check_plan(const struct plan *plan)
{
    unsigned levels = LEVELS;
    bool crosses_arrays = false, crosses_iterations = false;
    for (size_t i = 0; i < plan->row_count * plan->row_count; i++) {
        const struct plan_row *write = &plan->rows[i / plan->row_count];
        const struct plan_row *other = &plan->rows[i % plan->row_count];
        levels = MIN(levels, levels_left_by(write, other));
        crosses_arrays |= clash(write, other) && write->array != other->array;
        crosses_iterations |= clash(write, other) && (write->iteration != other->iteration ||
                                                      write->iteration == PLAN_ANY_ITERATION);
    }
    CU_ASSERT_EQUAL(row_overlaps_count_levels(plan, &(struct conflict){0}),
                    levels == 1 && crosses_iterations ? 0 : levels);
    CU_ASSERT_EQUAL(row_overlaps_across_arrays(plan), crosses_arrays);
}

UNIT_TEST(sweep_agrees_with_every_pair)
{
    struct plan_row rows[MOST_ROWS];
    struct plan plan = {.level_count = LEVELS, .array_count = 2, .arrays = arrays, .rows = rows};
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        plan.row_count = pick(1, MOST_ROWS);
        for (size_t i = 0; i < plan.row_count; i++)
            rows[i] = random_row(i ? rows[i - 1].begin : 0);
        check_plan(&plan);
    }
}
