/* Analysis and plan evaluation together, on a loop that copies from[i + shift] to to[2 * i]. */
#include "codegen/analysis/analysis.h"
#include "codegen/plan/plan.h"
#include "testsuite/unit/codegen/examples.h"
#include "testsuite/unit/unit.h"

#include <string.h>

enum { TO, FROM, FIRST, END = FIRST + 2, SHIFT, SLOTS };

#define COPY(source, shift)                                                                        \
    FUNCTION("%to: ptr = param #0 \"to\"\n%from: ptr = param #1 \"from\"\n"                        \
             "%first: i64 = param #2 \"i\"\n%end: i64 = param #4\n%shift: i64 = param #5\n"        \
             "%i: ptr = private #8\nstore %i, i64 0, %first #8\nmark parallel\njump -> test\n"     \
             "test:\n%a: i64 = load %i, i64 0 #8\n%more: i1 = slt %a, %end\n"                      \
             "branch %more -> body, done\n"                                                        \
             "body:\n%b: i64 = load %i, i64 0 #8\n%c: i64 = add %b, " shift " fits\n"              \
             "%d: i64 = mul %c, i64 4\n%x: i32 = load " source ", %d #4\n"                         \
             "%e: i64 = mul %b, i64 8\nstore %to, %e, %x #4\n%f: i64 = add %b, i64 1 fits\n"       \
             "store %i, i64 0, %f #8\njump -> test\n"                                              \
             "done:\n%g: i64 = load %i, i64 0 #8\nyield %g #2 \"i\"\nreturn")

static struct plan *planned(const char *text, const uint64_t *slots)
{
    struct air_function *function = example_parse(text);
    CU_ASSERT_PTR_NULL_FATAL(analyse_loop(function, false).refusal.cause.text);
    example_verify(function);
    struct plan *plan = plan_new(function);
    plan_evaluate(plan, slots, &(struct plan_memory){0});
    return plan;
}

static void release(struct plan *plan)
{
    struct air_function *function = (struct air_function *)plan->function;
    plan_free(plan);
    air_function_free(function);
}

UNIT_TEST(the_plan_has_the_count_the_boxes_and_the_final_counter)
{
    uint64_t slots[SLOTS] = {
        [TO] = 0x10000, [FROM] = 0x20000, [FIRST] = 3, [END] = 10, [SHIFT] = 5};
    struct plan *plan = planned(COPY("%from", "%shift"), slots);
    CU_ASSERT_PTR_NULL(plan->refusal);
    CU_ASSERT_EQUAL(plan->counts[0], 7);
    CU_ASSERT_EQUAL_FATAL(plan->array_count, 2);
    const struct plan_touch *read = plan->arrays[0].touches, *write = plan->arrays[1].touches;
    CU_ASSERT(read->exact && !read->writes && write->exact && write->writes);
    CU_ASSERT(read->begin == 0x20000 + 32 && read->end == 0x20000 + 60);
    CU_ASSERT(write->begin == 0x10000 + 24 && write->end == 0x10000 + 76);
    CU_ASSERT(write->terms[0].level == 0 && write->terms[0].stride == 8);
    CU_ASSERT(plan->counters[0].first == 3 && plan->counters[0].step == 1);
    plan_yield(plan, slots);
    CU_ASSERT_EQUAL(slots[FIRST], 10);
    release(plan);
}

static bool is_proved(uint64_t shift)
{
    uint64_t slots[SLOTS] = {[TO] = 0x10000, [END] = 10, [SHIFT] = shift};
    struct plan *plan = planned(COPY("%to", "%shift"), slots);
    bool proved = plan->arrays[0].proved & 1;
    release(plan);
    return proved;
}

UNIT_TEST(a_dependence_that_hangs_on_a_value_is_tested_at_the_launch)
{
    CU_ASSERT_FALSE(is_proved(1));
    CU_ASSERT_FALSE(is_proved(18));
    CU_ASSERT(is_proved(19));
}

UNIT_TEST(bounds_that_overflow_refuse_the_launch)
{
    uint64_t slots[SLOTS] = {[TO] = 0x10000, [FROM] = 0x20000, [END] = 10, [SHIFT] = INT64_MAX / 2};
    struct plan *plan = planned(COPY("%from", "%shift"), slots);
    CU_ASSERT(plan->refusal && strstr(plan->refusal, "too large"));
    release(plan);
}
