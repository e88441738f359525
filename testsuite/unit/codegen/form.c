/* Each rule of form.h, broken once by a function that the verifier passes. */
#include "codegen/air/form.h"
#include "testsuite/unit/codegen/examples.h"
#include "testsuite/unit/unit.h"

#include <string.h>

#define PLAN(before, inside, after)                                                                \
    FUNCTION("%a: ptr = param\n%rows: ptr = rows\nlevel i64 9\n" before "\n"                       \
             "%l = loop i64 9, f32 0 level {\nbody(%i: i64, %s: f32):\n" inside "\nnext %s\n}\n"   \
             "%r: f32 = result %l\n" after "\nreturn")
#define ARRAY "array %a, i64 0 \"a\"\n"
#define AT(pointer) "%at: i64 = at " pointer ", %i, i64 0, i64 8, i64 0 #1\n"
#define SUM(kind) "%sum: ptr = accumulator %a, i32 " kind ", i1 0 #4 float"

/* Each text is followed by part of its fault, or by null if it has none. */
static void check(const char *(*find)(const struct air_function *),
                  const char *const (*examples)[2])
{
    for (; **examples; examples++) {
        struct air_function *function = example_parse((*examples)[0]);
        example_verify(function);
        const char *fault = find(function), *expected = (*examples)[1];
        bool is_expected = expected ? fault && strstr(fault, expected) : !fault;
        if (!is_expected)
            printf("%s\ngot %s\n", (*examples)[0], fault ? fault : "no fault");
        CU_ASSERT(is_expected);
        air_function_free(function);
    }
}

UNIT_TEST(sources)
{
    static const char *const examples[][2] = {
        {FUNCTION("mark parallel\nreturn"), NULL},
        {FUNCTION("level i64 1\nreturn"), "only analysis may add"},
        {FUNCTION("return lent"), "`lent` stands on no"},
        {0},
    };
    check(form_fault_of_source, examples);
}

UNIT_TEST(plans)
{
    static const char *const examples[][2] = {
        {PLAN(SUM("0"), "", ARRAY "updates %sum, i64 0"), NULL},
        {FUNCTION("jump -> more\nmore:\nreturn"), "not been analysed"},
        {PLAN("", "%x: i64 = add %i, %i level", ""), "`level` stands on no"},
        {PLAN("level i64 9 #8", "", ""), "too many levels"},
        {PLAN("%x: i64 = opaque", "", ""), "an instruction of the nest"},
        {PLAN("", "", "loop i32 1 {\nb(%j: i32):\nnext\n}"), "two outer loops"},
        {PLAN("require i1 0", "", ""), "has no text"},
        {PLAN("", "", "touch i1 1, i64 0, i64 0, i64 4 #4"), "before any `array`"},
        {PLAN("", "", ARRAY "updates %a, i64 0"), "names no accumulator"},
        {PLAN("", "", ARRAY "work %a, %a, i64 0, i64 0"), "names no private copy"},
        {PLAN(SUM("2"), "", ARRAY "updates %sum, i64 0"), "no known kind"},
        {PLAN(SUM("0"), "", ARRAY), "belongs to no array"},
        {PLAN("%x: i64 = least %a, i64 0, i64 0, i64 0, i64 8 #4", "", ""), "step above 0"},
        {PLAN("%x: i64 = least.surveyed", "", ""), "no `surveyed` load"},
        {PLAN("%x: i64 = most i64 0", "", ""), "does not take a `least`"},
        {PLAN("", AT("i64 0") "%x: i64 = load %rows, %at #8", ""), "belongs to no array"},
        {PLAN("", "%p: i64 = load %a, %i #8\n" AT("%p"), ARRAY), "has no `at`"},
        {0},
    };
    check(form_fault_of_plan, examples);
}

UNIT_TEST(nests)
{
    static const char *const examples[][2] = {
        {PLAN("", "", "reduce %r, i32 0"), NULL},
        {FUNCTION("return"), "not been analysed"},
        {PLAN("", "", "reduce %r, i32 4"), "no known kind"},
        {PLAN("", "", "reduce %r, i32 28"), "follows no leader"},
        {PLAN("", "", "reduce %r, i32 11, %r"), "does not name results"},
        {PLAN("reserve %a, i64 8", "", ""), "names no private region"},
        {PLAN("", "store %a, %i, %a #8", ARRAY), "other than as a region"},
        {0},
    };
    check(form_fault_of_nest, examples);
}

UNIT_TEST(slots)
{
    struct air_function *function = example_parse(PLAN("%n: i32 = param #2", "", "yield %n #5"));
    CU_ASSERT_EQUAL(form_count_slots(function), 6);
    air_function_free(function);
}
