/* What each general pass does, and what it must leave alone. */
#include "codegen/passes/passes.h"
#include "testsuite/unit/codegen/examples.h"
#include "testsuite/unit/unit.h"

#define INPUTS "%p: ptr = param #0\n%x: i32 = param #1\n%c: i1 = slt %x, i32 0\n"

/* How many of `op` are left once the function is simplified. */
static unsigned left(const char *text, enum air_op op)
{
    struct air_function *function = example_parse(text);
    pass_simplify(function);
    example_verify(function);
    unsigned count = example_count(function, op);
    air_function_free(function);
    return count;
}

UNIT_TEST(a_cycle_with_two_entries_becomes_one_loop)
{
    struct air_function *function = example_parse(FUNCTION(
        "%v: ptr = private #4\n%p: ptr = param #0\n%first: i32 = load %p, i64 0 #4\n"
        "store %v, i64 0, %first #4\n%c: i1 = slt %first, i32 5\nbranch %c -> one, two\n"
        "one:\n%a: i32 = load %v, i64 0 #4\n%b: i32 = mul %a, i32 3\nstore %v, i64 0, %b #4\n"
        "jump -> two\n"
        "two:\n%d: i32 = load %v, i64 0 #4\n%e: i1 = slt %d, i32 99\nbranch %e -> one, done\n"
        "done:\n%f: i32 = load %v, i64 0 #4\nstore %p, i64 0, %f #4\nreturn"));
    CU_ASSERT(pass_structure(function));
    example_verify(function);
    CU_ASSERT(pass_promote(function));
    example_verify(function);
    CU_ASSERT_EQUAL(example_count(function, AIR_LOOP), 1);
    CU_ASSERT_EQUAL(example_count(function, AIR_PRIVATE), 0);
    CU_ASSERT_EQUAL(example_count(function, AIR_LOAD), 1);
    air_function_free(function);
}

UNIT_TEST(memory_with_overlapping_or_computed_accesses_is_not_promoted)
{
    struct air_function *function = example_parse(FUNCTION(
        "%u: ptr = private #8\n%a: ptr = private #8\n%i: i64 = param #0\n"
        "store %u, i64 0, %i #8\n%half: i32 = load %u, i64 4 #4\nstore %a, %i, %half #4\nreturn"));
    CU_ASSERT_FALSE(pass_promote(function));
    air_function_free(function);
}

#define DIAMOND(work)                                                                              \
    FUNCTION(INPUTS "branch %c -> yes, no\nyes:\n%y: i32 = " work "\njump %y -> both\n"            \
                    "no:\njump i32 7 -> both\nboth(%z: i32):\nstore %p, i64 0, %z #4\nreturn")

UNIT_TEST(only_harmless_branches_are_flattened)
{
    CU_ASSERT_EQUAL(left(DIAMOND("mul %x, %x"), AIR_BRANCH), 0);
    CU_ASSERT_EQUAL(left(DIAMOND("sdiv %x, i32 3"), AIR_BRANCH), 0);
    CU_ASSERT_EQUAL(left(DIAMOND("sdiv i32 3, %x"), AIR_BRANCH), 1);
    CU_ASSERT_EQUAL(left(DIAMOND("load %p, i64 4 #4"), AIR_BRANCH), 1);
}

#define TWO_LOADS(between)                                                                         \
    FUNCTION(INPUTS "%a: i32 = load %p, i64 0 #4\n" between "%b: i32 = load %p, i64 0 #4\n"        \
                    "%s: i32 = add %a, %b\nstore %p, i64 8, %s #4\nreturn")

UNIT_TEST(loads_merge_unless_something_writes_between)
{
    CU_ASSERT_EQUAL(left(TWO_LOADS(""), AIR_LOAD), 1);
    CU_ASSERT_EQUAL(left(TWO_LOADS("store %p, i64 0, %x #4\n"), AIR_LOAD), 2);
    CU_ASSERT_EQUAL(
        left(TWO_LOADS("%l = loop %x {\nb(%i: i32):\nstore %p, i64 0, %i #4\nnext\n}\n"), AIR_LOAD),
        2);
}

#define SUM(use)                                                                                   \
    FUNCTION(INPUTS "%l = loop %x, i32 0 {\nb(%i: i32, %s: i32):\n%t: i32 = add %s, %i\n"          \
                    "next %t\n}\n%r: i32 = result %l\n" use "return")

UNIT_TEST(a_loop_goes_only_if_nothing_needs_it)
{
    CU_ASSERT_EQUAL(left(SUM(""), AIR_LOOP), 0);
    CU_ASSERT_EQUAL(left(SUM("store %p, i64 0, %r #4\n"), AIR_LOOP), 1);
}
