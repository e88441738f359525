/* The choice of axes, groups and grids. */
#include "codegen/schedule/sharing.h"
#include "testsuite/unit/codegen/simulate.h"
#include "testsuite/unit/unit.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Three levels and an array, whose touches each test makes up. */
static const char nest[] = "air 1\n function \"nest\" {\n entry:\n"
                           "%a: ptr = param #0\n %ni: i64 = param #1\n %nj: i64 = param #2\n"
                           "%nk: i64 = param #3\n level %ni #0\n level %nj #1\n level %nk #2\n"
                           "array %a, i64 0 \"a\"\n"
                           "%loop_i = loop %ni #0 level {\n in_i(%i: i64):\n"
                           "  %loop_j = loop %nj #1 level {\n in_j(%j: i64):\n"
                           "    %loop_k = loop %nk #2 level {\n in_k(%k: i64):\n"
                           "      next\n }\n next\n }\n next\n }\n return\n }\n";

struct launch {
    uint64_t counts[3];
    int64_t written[3], read[3]; /* the strides of a store and a load */
    int64_t threads[3];
    unsigned reduction_count;
    struct accumulator *accumulator;
    struct launch_facts facts;
};

static struct kernel_shape shape_on(struct launch launch, const struct device_limits *limits)
{
    struct plan *plan =
        simulate_plan(nest, (uint64_t[]){0, launch.counts[0], launch.counts[1], launch.counts[2]});
    struct plan_term terms[2][3];
    for (int level = 0; level < 3; level++) {
        terms[0][level] = (struct plan_term){level, .stride = launch.written[level]};
        terms[1][level] = (struct plan_term){level, .stride = launch.read[level]};
    }
    struct plan_touch touches[] = {{.writes = true, .term_count = 3, .terms = terms[0]},
                                   {.term_count = 3, .terms = terms[1]}};
    struct plan made_up = *plan;
    made_up.arrays = &(struct plan_array){.touch_count = 2, .touches = touches};
    made_up.reduction_count = launch.reduction_count;
    made_up.accumulators = launch.accumulator;
    made_up.accumulator_count = launch.accumulator != NULL;
    memcpy(made_up.threads, launch.threads, sizeof launch.threads);
    launch.facts.parallel_levels = launch.facts.parallel_levels ? launch.facts.parallel_levels : 3;
    struct kernel_shape shape = schedule_shape(&made_up, &launch.facts, limits);
    simulate_free(plan);
    return shape;
}

static struct kernel_shape shape_of(struct launch launch)
{
    return shape_on(launch, &schedule_default_limits);
}

static bool has_axes(struct launch launch, uint8_t outer, uint8_t middle, uint8_t inner)
{
    struct kernel_shape shape = shape_of(launch);
    return memcmp(shape.variant.axis_of_level, (uint8_t[]){outer, middle, inner}, 3) == 0;
}

static bool has_group(struct launch launch, uint32_t x, uint32_t y, uint32_t z)
{
    struct kernel_shape shape = shape_of(launch);
    return memcmp(shape.variant.group, (uint32_t[]){x, y, z}, sizeof shape.variant.group) == 0;
}

UNIT_TEST(axis_0_follows_the_smallest_strides)
{
    CU_ASSERT(has_axes((struct launch){.counts = {99, 99, 99}}, 2, 1, 0));
    CU_ASSERT(has_axes((struct launch){{99, 99, 99}, .written = {-8, 800, 80000}}, 0, 2, 1));
    CU_ASSERT(has_axes((struct launch){{99, 99, 1}, .written = {800, 8, 8}}, 1, 0, 2));
}

UNIT_TEST(writes_count_for_more_than_reads)
{
    CU_ASSERT(has_axes(
        (struct launch){{99, 99, 99}, .written = {9999, 4, 400}, .read = {9999, 400, 4}}, 2, 0, 1));
}

UNIT_TEST(short_levels_waste_few_threads)
{
    CU_ASSERT(has_group((struct launch){.counts = {500, 500, 500}}, 32, 8, 1));
    CU_ASSERT(has_group((struct launch){.counts = {1080, 1920, 3}}, 4, 64, 1));
    CU_ASSERT(has_group((struct launch){.counts = {1, 2, 1000000}}, 256, 1, 1));
    CU_ASSERT(has_group((struct launch){.counts = {100000, 4, 3}}, 4, 4, 16));
}

UNIT_TEST(changing_sizes_keep_the_variant)
{
    struct kernel_shape first = shape_of((struct launch){.counts = {2, 2, 2}});
    for (uint64_t size = 3; size < 3000; size += size / 7 + 1) {
        struct kernel_shape shape = shape_of((struct launch){.counts = {2, size, size}});
        CU_ASSERT(memcmp(&shape.variant, &first.variant, sizeof first.variant) == 0);
    }
}

UNIT_TEST(threads_clause_is_cut_to_what_is_legal)
{
    CU_ASSERT(has_group((struct launch){{9, 9, 9}, .threads = {7, 5, 3}}, 7, 5, 3));
    CU_ASSERT(has_group((struct launch){{9, 9, 9}, .threads = {INT64_MAX, 9}}, 1024, 1, 1));
    CU_ASSERT(has_group((struct launch){{9, 9, 9}, .threads = {-4, 2, 500}}, 1, 2, 64));
    CU_ASSERT(has_group(
        (struct launch){{9, 9, 9}, .threads = {30, 30}, .facts.group_size_cap = 100}, 30, 3, 1));
    CU_ASSERT(has_group((struct launch){{9, 9, 9}, .threads = {8, 8}, .facts.parallel_levels = 1},
                        64, 1, 1));
}

UNIT_TEST(threads_loop_only_when_the_grid_is_too_small)
{
    struct kernel_shape shape = shape_of((struct launch){.counts = {65535, 64, 65}});
    CU_ASSERT_FALSE(shape.variant.strided);
    CU_ASSERT_EQUAL(shape.groups[2], 65535);
    shape = shape_of((struct launch){.counts = {65536, 64, 65}});
    CU_ASSERT(shape.variant.strided);
    CU_ASSERT(shape.groups[2] <= 65535);
}

UNIT_TEST(reductions_get_a_small_grid_that_fits_local_memory)
{
    struct launch launch = {{700, 700, 700}, .reduction_count = 1};
    struct kernel_shape shape = shape_of(launch);
    uint64_t groups = shape.groups[0] * shape.groups[1] * shape.groups[2];
    CU_ASSERT(shape.variant.strided && groups > 2048 && groups <= 4096);
    struct device_limits limits = schedule_default_limits;
    limits.local_bytes = 64 * sizeof(struct partial);
    shape = shape_on(launch, &limits);
    CU_ASSERT_EQUAL(shape.variant.group[0] * shape.variant.group[1] * shape.variant.group[2], 64);
}

/* The threads of a long loop with a private array of this size, on a device of 16 GiB. */
static uint64_t threads_with_private(uint64_t bytes)
{
    char text[256];
    snprintf(text, sizeof text,
             "air 1\n function \"own\" {\n entry:\n %%own: ptr = private #%" PRIu64 "\n"
             "level i64 9999872 #0\n %%loop = loop i64 9999872 #0 level {\n body(%%i: i64):\n"
             "next\n }\n return\n }\n",
             bytes);
    struct plan *plan = simulate_plan(text, NULL);
    struct kernel_shape shape = schedule_shape(plan, &(struct launch_facts){.parallel_levels = 1},
                                               &schedule_default_limits);
    simulate_free(plan);
    CU_ASSERT_EQUAL(shape.variant.strided, bytes > 4096);
    return shape.groups[0] * shape.variant.group[0];
}

UNIT_TEST(scratch_memory_bounds_the_threads)
{
    CU_ASSERT_EQUAL(threads_with_private(4096), 9999872);
    CU_ASSERT(threads_with_private(4097) <= UINT64_C(128) * 2048);
    CU_ASSERT_EQUAL(threads_with_private(1 << 20), 4096);
    CU_ASSERT_EQUAL(threads_with_private(1 << 30), 4);
    CU_ASSERT_EQUAL(threads_with_private(UINT64_C(1) << 40), 1);
}

/* Of doubles that the iterations of the outer level all add to. */
static struct kernel_shape shape_for_sums(uint64_t outer, uint64_t inner, uint64_t elements)
{
    struct accumulator sums = {.operation = {.kind = REDUCE_ADD, .type = AIR_F64},
                               .bytes = 8,
                               .end = 8 * elements,
                               .meets = 1,
                               .mixes = 1};
    return shape_of((struct launch){.counts = {outer, inner, 1},
                                    .written = {0, 8},
                                    .read = {inner > 1 ? 8000 : 8},
                                    .accumulator = &sums,
                                    .facts.parallel_levels = inner > 1 ? 2 : 1});
}

UNIT_TEST(takes_as_many_copies_as_are_worth_having)
{
    struct kernel_shape few_bins = shape_for_sums(100000000, 1, 10);
    CU_ASSERT(sharing_count_copies(&few_bins, 0) >= 100000);
    struct kernel_shape many_bins = shape_for_sums(1000000, 1, 1000000);
    CU_ASSERT(sharing_count_copies(&many_bins, 0) >= 64);
    CU_ASSERT(sharing_count_copies(&many_bins, 0) <= 256);
    struct kernel_shape too_many = shape_for_sums(1000, 1, 1000000000);
    CU_ASSERT_EQUAL(sharing_count_copies(&too_many, 0), 0);
    CU_ASSERT_EQUAL(too_many.groups[0] * too_many.variant.group[0], 1);
}

UNIT_TEST(shares_a_copy_along_a_level_that_does_not_collide)
{
    struct kernel_shape shape = shape_for_sums(100000, 2000, 2000);
    CU_ASSERT_EQUAL(shape.variant.axis_of_level[1], 0);
    CU_ASSERT(shape.groups[0] * shape.variant.group[0] > 1);
    CU_ASSERT_EQUAL(sharing_count_copies(&shape, 0), shape.groups[1] * shape.variant.group[1]);
}
