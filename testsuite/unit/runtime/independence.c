/* The launch's dependence test, against brute force and on sizes that brute force cannot reach. */
#include "libgomp-offload/independence.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

enum { LEVELS = 3, BASE = 1 << 20 };

static struct sample sample;
static struct conflict conflict;

/* A term for every level, so that a point names its iteration. */
static void add_random_touch(unsigned array)
{
    static const int64_t strides[] = {0, 1, 4, 4, 8, -4, 12, 16, 16, 20, 48, 64, 64, -64, 256};
    struct plan_term terms[SAMPLE_TERMS];
    const struct plan_array *first = &sample.arrays[0];
    bool is_alike = first->touch_count > 0 && pick(0, 2) > 0;
    for (int level = 0; level < LEVELS; level++) {
        int64_t last = (int64_t)sample.plan.counts[level] - 1;
        int64_t from = pick(0, 3) ? 0 : pick(0, last);
        int64_t stride = is_alike ? first->touches[0].terms[level].stride : strides[pick(0, 14)];
        terms[level] =
            (struct plan_term){level, stride, from, pick(0, 3) ? last : pick(from, last)};
    }
    terms[LEVELS] =
        (struct plan_term){PLAN_NO_LEVEL, strides[pick(0, 14)], -pick(0, 1), pick(0, 1)};
    sample_add(&sample, array,
               (struct plan_touch){.writes = pick(0, 1),
                                   .bytes = 1 << pick(0, 3),
                                   .origin = BASE + pick(0, 1) * pick(-40, 40),
                                   .term_count = LEVELS + !pick(0, 3),
                                   .terms = terms});
}

static unsigned first_dependent_level(const struct plan_touch *one, const struct plan_touch *other)
{
    unsigned least = LEVELS;
    for (unsigned i = 0; i < touch_count_points(one); i++) {
        for (unsigned j = 0; j < touch_count_points(other); j++) {
            int64_t these[SAMPLE_TERMS], those[SAMPLE_TERMS];
            uint64_t here = touch_address(one, i, these), there = touch_address(other, j, those);
            if (here >= there + other->bytes || there >= here + one->bytes)
                continue;
            for (unsigned level = 0; level < least; level++)
                if (these[level] != those[level])
                    least = level;
        }
    }
    return least;
}

static unsigned count_levels_by_brute_force(void)
{
    const struct plan_touch *touches[] = {&sample.touches[0][0], &sample.touches[1][0]};
    unsigned least = LEVELS;
    for (unsigned i = 0; i < 2; i++) {
        for (unsigned j = 0; j < 2 && touches[i]->writes; j++) {
            unsigned level = first_dependent_level(touches[i], touches[j]);
            least = level < least ? level : least;
        }
    }
    return least;
}

UNIT_TEST(agrees_with_brute_force)
{
    unsigned outcomes[LEVELS + 1] = {0}, disagreements = 0;
    for (unsigned trial = 0; trial < 40000; trial++) {
        sample_start(&sample);
        sample.plan.level_count = LEVELS;
        for (unsigned level = 0; level < LEVELS; level++)
            sample.plan.counts[level] = pick(1, 4);
        add_random_touch(0);
        add_random_touch(1);
        unsigned expected = count_levels_by_brute_force();
        disagreements += independence_count_levels(&sample.plan, &conflict) != expected;
        outcomes[expected]++;
    }
    CU_ASSERT_EQUAL(disagreements, 0);
    for (unsigned levels = 0; levels <= LEVELS; levels++)
        CU_ASSERT(outcomes[levels] > 1000);
}

static void start_nest(uint64_t rows, uint64_t columns)
{
    sample_start(&sample);
    sample.plan.level_count = 2;
    sample.plan.counts[0] = rows;
    sample.plan.counts[1] = columns;
}

/* Element `offset + row_step * i + column_step * j` of floats. A step of 0 has no term. */
static struct plan_touch *add(unsigned array, bool writes, int64_t offset, int64_t row_step,
                              int64_t column_step)
{
    struct plan_term terms[] = {{0, 4 * row_step, 0, (int64_t)sample.plan.counts[0] - 1},
                                {1, 4 * column_step, 0, (int64_t)sample.plan.counts[1] - 1}};
    return sample_add(&sample, array,
                      (struct plan_touch){.writes = writes,
                                          .bytes = 4,
                                          .origin = BASE + 4 * offset,
                                          .term_count = (row_step != 0) + (column_step != 0),
                                          .terms = terms + (row_step == 0)});
}

static unsigned count_levels(void)
{
    return independence_count_levels(&sample.plan, &conflict);
}

UNIT_TEST(an_array_may_be_its_own_input)
{
    start_nest(1000000, 1000000);
    add(0, true, 0, 1000000, 1);
    add(1, false, 0, 1000000, 1);
    CU_ASSERT_EQUAL(count_levels(), 2);
    CU_ASSERT(independence_arrays_overlap(&sample.plan));
    CU_ASSERT(!independence_is_repeatable(&sample.plan));
    add(1, false, 1, 1000000, 1);
    CU_ASSERT_EQUAL(count_levels(), 0);
    CU_ASSERT(conflict.written == &sample.arrays[0] && conflict.other == &sample.arrays[1]);
}

UNIT_TEST(disjoint_arrays_are_independent)
{
    start_nest(100, 100);
    add(0, true, 0, 100, 1);
    add(1, false, 10000, 1, 100);
    CU_ASSERT_EQUAL(count_levels(), 2);
    CU_ASSERT(!independence_arrays_overlap(&sample.plan));
    CU_ASSERT(independence_is_repeatable(&sample.plan));
}

UNIT_TEST(large_interleaved_accesses_are_decided)
{
    start_nest(1000000, 500000);
    add(0, true, 0, 1000000, 2);
    add(1, false, 3000001, 1000000, 2);
    CU_ASSERT_EQUAL(count_levels(), 2);

    /* Each row reads its own element of the diagonal. */
    start_nest(1000000, 1000000);
    add(0, true, 0, 1000000, 1);
    add(0, false, 0, 1000001, 0);
    CU_ASSERT_EQUAL(count_levels(), 1);
}

UNIT_TEST(a_missing_term_has_stride_zero)
{
    start_nest(10, 10);
    add(0, true, 0, 1, 0);
    CU_ASSERT_EQUAL(count_levels(), 1);
    start_nest(1, 10);
    add(0, true, 0, 0, 1);
    CU_ASSERT_EQUAL(count_levels(), 2);
}

UNIT_TEST(proofs_hold_within_an_array_and_the_user_is_trusted)
{
    start_nest(10, 10);
    add(0, true, 0, 5, 1);
    CU_ASSERT_EQUAL(count_levels(), 0);
    sample.arrays[0].proved = 1;
    CU_ASSERT_EQUAL(count_levels(), 2);
    add(1, false, 0, 5, 1);
    sample.arrays[1].proved = 1;
    CU_ASSERT_EQUAL(count_levels(), 0);
    sample.plan.independent = 1;
    CU_ASSERT_EQUAL(count_levels(), 2);
}

UNIT_TEST(held_values_conflict_in_any_iteration)
{
    start_nest(1, 10);
    sample.arrays[0].proved = 3;
    add(0, true, 0, 0, 2);
    add(0, false, 3, 0, 0)->held = true;
    add(1, true, 50, 0, 0)->held = true;
    CU_ASSERT_EQUAL(count_levels(), 2);
    struct plan_touch *overwritten = add(0, false, 4, 0, 0);
    overwritten->held = true;
    CU_ASSERT_EQUAL(count_levels(), 2);
    sample.arrays[0].proved = 2;
    CU_ASSERT_EQUAL(count_levels(), 0);
    sample.plan.independent = 1;
    CU_ASSERT_EQUAL(count_levels(), 2);
    overwritten->fragile = true;
    CU_ASSERT_EQUAL(count_levels(), 0);
}

UNIT_TEST(addresses_that_could_wrap_are_dependent)
{
    start_nest(UINT64_C(1) << 62, 1);
    sample.touches[0][0] =
        (struct plan_touch){.writes = true,
                            .bytes = 1,
                            .end = UINT64_MAX,
                            .term_count = 1,
                            .terms = &(struct plan_term){0, 8, 0, INT64_MAX / 2}};
    sample.arrays[0].touch_count = 1;
    CU_ASSERT_EQUAL(count_levels(), 0);
}
